// Tells a server or a watcher, which runs until it is stopped, from a build or a test, which a turn waits for.

const LONGEST_COMMAND = 2000;

/** These follow something that ends, or start a server and return. */
const ENDS =
  /\bgh (?:run watch|pr checks)\b|--watch(?:All)?[= ]false|--no-watch|\bup\b.*(?:\s-d\b|--detach|--abort-on|--exit-code-from)|^timeout /;

const ENDLESS_COMMAND = [
  /\b(?:npm|pnpm|yarn|bun|deno|make|just|task|mise|turbo|nx|composer|poe)(?!\s+(?:ci|i|install|add)\b)\b[^|;&]*?\s(?:(?!build|test|lint|check)\w+:)?(?:dev|start|serve|server|watch|preview|storybook)(?::\S+)?(?:\s|$)/,
  /\b(?:next|nuxt|nuxi|astro|remix|wrangler|netlify|vercel|expo|ng|hugo|jekyll|mkdocs|zola|trunk|rails|artisan|webpack|storybook|fastapi|vite|ollama|cargo|dotnet) (?:dev|start|serve|server|s|preview|watch)(?:\s|$)/,
  /(?:^|[\s/])(?:nodemon|uvicorn|gunicorn|hypercorn|puma|http-server|live-server|webpack-dev-server|redis-server|mongod|ngrok|watchexec|entr|http\.server|runserver|port-forward|phx\.server|bootRun|spring-boot:run)(?:\s|$)/,
  /(?:^|&& |; |npx |bin\/)(?:vite|serve|air|watch|dev)(?:\s+[-.]|\s*$)/,
  /\b(?:flask|streamlit)\b.*\brun\b|\bjupyter (?:lab|notebook)\b|\bphp -S\b|\bcompose\b.*\bup\b/,
  /\s--(?:watch|watchAll|reload|follow)\b|\b(?:tail|logs|journalctl)\b[^|;&]*\s-\w*[fF]\b|\btsc\b.*\s-w\b/,
  /\b(?:node|python3?|tsx|bun|ruby|sh|bash|go run) \S*\b(?:server|serve)(?:\.\w+)?(?:\s|$)/,
];

const ENDLESS_PURPOSE =
  /^(?:(?:re)?start|launch|run|serve|spin|bring|boot|keep)\w*\b.*\b(?:server|watcher|watch mode|daemon|tunnel|proxy|emulator)\b(?! (?:test|build|suite))|^(?:(?:re)?start|launch)\w* (?:the )?(?:\w+ )?(?:app|api|service|backend|frontend)\b|^(?:dev(?:elopment)?|web|local|api) server\b|^(?:serve|tail)\b|^watch\w* .*\b(?:changes|files|logs?)\b/i;
const FINITE_PURPOSE =
  /^(?:run|start)\w* (?:the )?(?:[\w-]+ ){0,2}(?:tests?|build|suite|benchmarks?|migrations?)\b(?! (?:server|watcher|in watch))/i;

export function isEndless(command = '', description = ''): boolean {
  const start = command.slice(0, LONGEST_COMMAND);
  const purpose = description.slice(0, LONGEST_COMMAND);
  if (ENDS.test(start)) return false;
  if (FINITE_PURPOSE.test(purpose)) return /\s--watch\b/.test(start);
  return ENDLESS_PURPOSE.test(purpose) || ENDLESS_COMMAND.some((pattern) => pattern.test(start));
}
