/** One scripted agent. The model's and GitHub's answers are part of the script too. */
export interface Role {
  session: string;
  window: string;
  branch: string;
  prompt: string;
  goal: string;
  contextPercent: number;
  pr?: { number: number; conclusion: 'success' | 'failure' };
  /** What happens in the turn, in order. A dialog waits for Enter. */
  steps: Step[];
}

export type Step =
  | { type: 'work'; text: string; seconds: number }
  | { type: 'dialog'; tool: string; input: object; text: string }
  | { type: 'finish'; reply: string; progress: string; background?: boolean }
  | { type: 'fail'; message: string };

export const CAST: Role[] = [
  {
    session: 'work',
    window: 'api',
    branch: 'retry-queue',
    prompt: 'the billing webhooks get dropped under load, can you put them on the retry queue',
    goal: 'Move billing webhooks to the retry queue',
    contextPercent: 41,
    pr: { number: 482, conclusion: 'success' },
    steps: [
      { type: 'work', text: 'Editing src/webhooks/billing.ts', seconds: 1 },
      {
        type: 'finish',
        reply: 'The handler now enqueues. Two idempotency tests still fail.',
        progress: 'Handler is done; two idempotency tests still fail.',
      },
      { type: 'work', text: 'Fixing the idempotency tests', seconds: 45 },
      { type: 'finish', reply: 'All 214 tests pass.', progress: 'Webhooks retry safely and all tests pass.' },
    ],
  },
  {
    session: 'work',
    window: 'web',
    branch: 'saved-carts',
    prompt: 'let people save a cart for later',
    goal: 'Add saved carts to the storefront',
    contextPercent: 72,
    steps: [
      { type: 'work', text: 'Writing the migration', seconds: 2 },
      { type: 'dialog', tool: 'Bash', input: { command: 'npm run migrate' }, text: 'Run npm run migrate?' },
      { type: 'work', text: 'Migrating', seconds: 4 },
      {
        type: 'finish',
        reply: 'Carts can now be saved and restored.',
        progress: 'Table, API and button are in place.',
      },
    ],
  },
  {
    session: 'work',
    window: 'docs',
    branch: 'v3-guide',
    prompt: 'write the upgrade guide for v3',
    goal: 'Write the v3 upgrade guide',
    contextPercent: 18,
    pr: { number: 479, conclusion: 'failure' },
    steps: [
      { type: 'work', text: 'Reading the changelog', seconds: 3 },
      {
        type: 'finish',
        reply: 'The guide is in docs/upgrade.md.',
        progress: 'Guide covers all six breaking changes.',
      },
    ],
  },
  {
    session: 'ops',
    window: 'search',
    branch: 'reindex',
    prompt: 'search is slow since the catalogue import',
    goal: 'Speed up catalogue search',
    contextPercent: 88,
    steps: [
      { type: 'work', text: 'Profiling queries', seconds: 4 },
      {
        type: 'dialog',
        tool: 'AskUserQuestion',
        input: { questions: [{ question: 'Rebuild the index now or tonight?' }] },
        text: 'Rebuild the index now or tonight?',
      },
      {
        type: 'finish',
        reply: 'The rebuild runs in the background.',
        progress: 'Index is being rebuilt.',
        background: true,
      },
    ],
  },
  {
    session: 'ops',
    window: 'deps',
    branch: 'main',
    prompt: 'upgrade the postgres driver',
    goal: 'Upgrade the Postgres driver',
    contextPercent: 9,
    steps: [
      { type: 'work', text: 'Reading release notes', seconds: 20 },
      { type: 'fail', message: 'API Error: 529 Overloaded' },
    ],
  },
];
