// What Claude Code's variables say about its account and endpoint.

/** Variables that bear on the account or endpoint, and that a call follows if it inherits them. */
const FOLLOWED =
  /^(?:ANTHROPIC_(?:API_KEY|AUTH_TOKEN|BASE_URL|CUSTOM_HEADERS|CONFIG_DIR|WORKSPACE_ID|(?:BEDROCK|VERTEX|FOUNDRY|AWS|GOOGLE_CLOUD)_\w+)|CLAUDE_(?:SECURESTORAGE_)?CONFIG_DIR|CLAUDE_CODE_(?:USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_AWS)|CLIENT_(?:CERT|KEY\w*)|HTTPS?_PROXY)|(?:HTTPS?|ALL)_PROXY|(?:https?|all)_proxy)$/;

/** These count only under a cloud provider. */
const CLOUD = /^(?:AWS_|AZURE_|GOOGLE_|GCLOUD_|CLOUDSDK_|CLOUD_ML_|VERTEX_)/;

const PROVIDER = /^CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_AWS)$/;
const TRANSPORT =
  /^(?:ANTHROPIC_WORKSPACE_ID|CLAUDE_CODE_CLIENT_CERT|(?:CLAUDE_CODE_)?(?:https?|all)_proxy)$/i;

// New ways to log in come with most releases, so these go by the shape of a name and not by a list.
const CHOOSES_ROUTE = [
  /^CLAUDE_CODE_(?:USE_|REMOTE$|SUBPROCESS_ENV_SCRUB$|\w*(?:API_KEY|MODEL_SOCKET|PROXY_URL))/,
  /^(?:CLAUDE_CODE|ANTHROPIC)_(?:\w+_)?(?:O?AUTH|CREDS|CREDENTIALS?|DESCRIPTOR|ENDPOINT|FEDERATION|GATEWAY|IDENTITY|PROFILE|PROVIDER|SOCKET|BASE_URL|SERVICE_ACCOUNT)(?:_|$)/,
  /^CLAUDE_CODE_\w*TOKEN(?:_FILE)?$/,
  /^ANTHROPIC_USE_/,
];
const HARMLESS = [
  /^CLAUDE_CODE_USE_(?:POWERSHELL_TOOL|NATIVE_FILE_SEARCH|COWORK_PLUGINS)$/,
  /^CLAUDE_CODE_(?:DISABLE|ENABLE|SKIP|HIDE|MESSAGING|SESSION|ARTIFACTS?|MCP|PLUGIN|IDE|OTEL)_/,
  /^CLAUDE_CODE_(?:PROFILE_(?:STARTUP|QUERY)|GATEWAY_HINT_HEADERS|ENDPOINT_SERVES_\w+|\w+_MS)$/,
  // Spare copies that people keep, and that Claude Code does not read.
  /^ANTHROPIC_(?:API_KEY|AUTH_TOKEN|BASE_URL)_(?!FILE|FD|HELPER)/,
];

/** Whether a variable chooses an account or endpoint in a way that a call is not known to follow. */
export function isUnknownRoute(name: string): boolean {
  const matches = (pattern: RegExp) => pattern.test(name);
  return CHOOSES_ROUTE.some(matches) && !FOLLOWED.test(name) && !HARMLESS.some(matches);
}

export function isOn(value: unknown): boolean {
  return !/^(?:|0|false|no|off)$/i.test(`${value ?? ''}`.trim());
}

const anyIsOn = (pattern: RegExp) =>
  Object.entries(process.env).some(([name, value]) => pattern.test(name) && isOn(value));

export function bearsOnRoute(name: string): boolean {
  return FOLLOWED.test(name) || (CLOUD.test(name) && anyIsOn(PROVIDER));
}

/** Cloud providers, proxies and client certificates are things that only Claude Code itself handles. */
export function needsClient(): boolean {
  return anyIsOn(PROVIDER) || anyIsOn(TRANSPORT);
}
