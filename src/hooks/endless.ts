// Tells a server or a watcher, which runs until it is stopped, from a build or a test, which a turn waits for.

const LONGEST_COMMAND = 2000;

/** These follow something that ends, or start a server and return. */
const ENDS =
  /\bgh (?:run watch|pr checks)\b|--watch(?:All)?[= ]false|--no-watch|\b(?:up|docker run)\b.*(?:\s-d\b|--detach|--abort-on|--exit-code-from)/;
/** These name a package or a folder, which may well be called "server". */
const PLACES = /\s(?:--filter|--workspace|--prefix|--cwd|-[CF]|(?<=npm.*)-w)[= ]\S+/g;

const ENDLESS_COMMAND = [
  /\b(?:npm|pnpm|yarn|bun|deno|make|just|task|mise|turbo|nx|composer|poe)(?!\s+(?:ci|i|install|add)\b)\b[^|;&]*?\s(?:(?!build|test|lint|check)\w+:)?(?:dev|start|serve|server|watch|preview|storybook)(?::\S+)?(?:\s|$)/,
  /\b(?:next|nuxt|nuxi|astro|remix|wrangler|netlify|vercel|expo|ng|hugo|jekyll|mkdocs|zola|trunk|rails|artisan|webpack|storybook|fastapi|vite|ollama|cargo|dotnet) (?:dev|start|serve|server|s|preview|watch)(?:\s|$)/,
  /(?:^|[\s/])(?:nodemon|uvicorn|gunicorn|hypercorn|puma|http-server|live-server|webpack-dev-server|redis-server|mongod|ngrok|watchexec|entr|http\.server|runserver|port-forward|phx\.server|bootRun|spring-boot:run)(?:\s|$)/,
  /(?:^|&& |; |npx |bin\/)(?:vite|serve|air|watch|dev)(?:\s+[-.]|\s*$)/,
  /\b(?:flask|streamlit)\b.*\brun\b|\bjupyter (?:lab|notebook)\b|\bphp -S\b|\bcompose\b.*\bup\b|\bdocker run\b.*\s-p |\bssh\b.*\s-\w*N/,
  /\s--(?:watch|watchAll|reload|follow)\b|\b(?:tail|logs|journalctl)\b[^|;&]*\s-\w*[fF]\b|\btsc\b.*\s-w\b/,
  /\b(?:node|python3?|tsx|bun|ruby|sh|bash|go run) \S*\b(?:server|serve)(?:\.\w+)?(?:\s|$)/,
];

const ENDLESS_PURPOSE =
  /^(?:(?:re)?start|launch|run|serve|spin|bring|boot|keep)\w*\b.*\b(?:server|watcher|watch mode|daemon|tunnel|proxy|emulator)\b(?! (?:test|build|suite))|^(?:(?:re)?start|launch|run)\w* (?:the )?(?:\w+ )?(?:app|application|api|service|backend|frontend)\b|^(?:dev(?:elopment)?|web|local|api) server\b|^(?:serve|tail)\b|^watch\w* .*\b(?:changes|files|logs?)\b/i;
const FINITE_PURPOSE =
  /^wait|\buntil\b|\b(?:tests?|build|lint|typecheck|suite|benchmarks?|migrations?)\b(?! (?:server|watcher))/i;
const WATCHES = /\s--watch\b|\bwatch mode\b/i;

export function isEndless(command = '', description = ''): boolean {
  const start = command.slice(0, LONGEST_COMMAND).replace(PLACES, '');
  const purpose = description.slice(0, LONGEST_COMMAND);
  if (ENDS.test(start)) return false;
  if (WATCHES.test(`${start} ${purpose}`) || ENDLESS_COMMAND.some((pattern) => pattern.test(start)))
    return !/^wait/i.test(purpose);
  return ENDLESS_PURPOSE.test(purpose) && !FINITE_PURPOSE.test(purpose);
}

/** A monitor is a watcher, unless it is set to wait for something. */
export function isEndlessMonitor(description = ''): boolean {
  return !/^wait|\buntil\b|\b(?:finish|complete)/i.test(description);
}
