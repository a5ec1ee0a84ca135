// Several conversations in one pane, and work that outlives a turn, on a made-up machine.
import { expect, test } from 'vitest';
import { isEndless } from '../../src/hooks/endless.ts';
import { viewsOf } from '../../src/state/several.ts';
import { startPipeline } from '../support/pipeline.js';

function start(program = 'claude') {
  const pipeline = startPipeline();
  const { pane, pid } = pipeline.launch([program]);
  const agentAt = (agentPid, session_id) => ({
    fire(hook_event_name, fields) {
      pipeline.wait(10);
      const transcript_path = `/config/projects/p/${session_id}.jsonl`;
      pipeline.hook('claude', { hook_event_name, session_id, transcript_path, ...fields }, agentPid);
    },
    says: (status, waitingFor) =>
      pipeline.outside.write(
        `/config/sessions/${agentPid}.json`,
        JSON.stringify({ sessionId: session_id, status, waitingFor }),
      ),
  });
  const visit = () => pipeline.send({ type: 'visit', window: pane.window, session: '$0', how: 'tab' });
  return {
    ...pipeline,
    ...agentAt(pid, 's'),
    pid,
    agentAt,
    visit,
    view: () => viewsOf(pipeline.store.all())[0],
  };
}

const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });

test('two agents in an editor show the most urgent state, and the line of the one prompted last', () => {
  const { outside, pid, agentAt, view, wait } = start('nvim');
  const pids = [outside.start(['claude'], pid), outside.start(['claude'], pid)];
  const [first, second] = pids.map((each) => agentAt(each, `${each}`));
  first.fire('UserPromptSubmit', { prompt: 'Fix the login bug' });
  second.fire('UserPromptSubmit', { prompt: 'Write the docs' });
  first.fire('PermissionRequest', bash('npm test'));
  expect(view()).toMatchObject({ state: 'permission', detail: 'Bash npm test', goal: 'Write the docs' });
  outside.kill(pids[0]);
  wait(1500);
  expect(view()).toMatchObject({ state: 'working', goal: 'Write the docs' });
});

test("a question that opens as a subagent's permission is answered replaces it", () => {
  const { fire, says, view } = start();
  fire('UserPromptSubmit', { prompt: 'Fix the login bug' });
  says('waiting', 'permission prompt');
  fire('PermissionRequest', { agent_id: 'a', ...bash('npm test') });
  fire('PermissionRequest', {
    tool_name: 'AskUserQuestion',
    tool_input: { questions: [{ question: 'Which?' }] },
  });
  says('waiting', 'input needed');
  expect(view()).toMatchObject({ state: 'question', detail: 'Which?' });
});

test('a teammate holds back done only while it works', () => {
  const { fire, says, view, visit } = start();
  says('busy');
  fire('UserPromptSubmit', { prompt: 'Fix the login bug' });
  fire('Stop', { background_tasks: [{ id: 't', type: 'teammate' }] });
  expect(view().state).toBe('background');
  says('idle');
  expect(view().state).toBe('done');
  visit();
  expect(view().state).toBe('background');
});

test('the end of one of two builds is not the end of the work', () => {
  const { fire, view } = start();
  const builds = ['make one', 'make two'].map((command) => ({ id: command, type: 'shell', command }));
  fire('UserPromptSubmit', { prompt: 'Build both' });
  fire('Stop', { background_tasks: builds });
  fire('UserPromptSubmit', { prompt: '<task-notification>' });
  fire('Stop', { background_tasks: builds.slice(1) });
  expect(view().state).toBe('background');
});

test('a subagent that outlives /clear is still background work', () => {
  const { fire, says, agentAt, pid, view } = start();
  says('busy');
  fire('UserPromptSubmit', { prompt: 'Fix the login bug' });
  fire('Stop', { background_tasks: [{ id: 'a', type: 'subagent' }] });
  fire('SessionEnd');
  agentAt(pid, 'next').fire('SessionStart');
  expect(view().state).toBe('background');
});

test('a server is done at once, but not beside a build', () => {
  const { fire, view } = start();
  const shells = ['npm run dev', 'npm run build'].map((command) => ({ id: command, type: 'shell', command }));
  for (const [count, state] of [
    [1, 'done'],
    [2, 'background'],
  ]) {
    fire('UserPromptSubmit', { prompt: 'Fix the login bug' });
    fire('Stop', { background_tasks: shells.slice(0, count) });
    expect(view().state).toBe(state);
  }
});

test.each(
  [
    ...['npm run dev', 'cd web && pnpm --filter shop dev', 'yarn start', 'npx vite --port 3000', 'next dev'],
    ...[
      'python3 -m http.server 8000',
      'python manage.py runserver',
      'uvicorn app:app --reload',
      'bin/rails s',
    ],
    ...[
      'node server.js',
      'tsc -w',
      'jest --watch',
      'tail -f log/dev.log',
      'docker compose up',
      'cargo watch -x test',
    ],
    'kubectl port-forward svc/api 8080',
    'timeout 3600 npm run dev',
    'ssh -N -L 5432:db:5432 host',
    'docker run -p 5432:5432 postgres',
    ['python app.py', 'Run the Flask app'],
    ['npx vitest', 'Vitest in watch mode'],
    ['./run.sh', 'Start the dev server'],
    ['go run .', 'Start the API in the background'],
    ['npx vitest', 'Run the tests in watch mode'],
  ].map((row) => [row].flat()),
)('%s runs until it is stopped', (command, description) => {
  expect(isEndless(command, description)).toBe(true);
});

test.each(
  [
    ...[
      'npm test',
      'npm run build',
      'vite build',
      'make -j8',
      'pytest tests/server',
      'cargo test -p server',
      'sleep 60',
    ],
    ...[
      'gh run watch 42',
      'gh pr checks --watch',
      'jest --watchAll=false',
      'docker compose up -d',
      'npm ci --include dev',
    ],
    ...['npm run build:server', 'npm run test:server', 'git push origin dev', 'make test 2>&1 | tail -20'],
    ...['pnpm --filter server test', 'npm run build -w server', 'make -C server test'],
    ['./check.sh', 'Run lint on the server package'],
    ['./check.sh', 'Run all the server unit tests'],
    ['./wait.sh', 'Wait for the server to start'],
    ['./e2e.sh', 'Run the browser tests against the dev server'],
  ].map((row) => [row].flat()),
)('%s is waited for', (command, description) => {
  expect(isEndless(command, description)).toBe(false);
});
