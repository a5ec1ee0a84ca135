import type { Dialog, Usage } from '../hooks/stand-in.ts';

/** One scripted agent. The model's and GitHub's answers are part of the script too. */
export interface Role {
  /** Which agent plays it, counting those in `AGENTS` that have a stand-in. Only `src/hooks` may name one. */
  kind: number;
  session: string;
  /** Neighbours in the cast that name the same window share it, and its checkout. */
  window: string;
  branch: string;
  uncommittedLines?: number;
  prompt: string;
  goal: string;
  usage: Usage;
  /** A check that fails is pending at first. */
  pr?: { number: number; check: string; fails?: boolean };
  /** What happens in the turn, in order. A dialog waits for Enter. */
  steps: Step[];
}

export type Step =
  | { type: 'work'; text: string; seconds: number }
  | { type: 'dialog'; dialog: Dialog }
  | { type: 'finish'; reply: string; progress: string; background?: boolean }
  | { type: 'fail'; message: string };

/** For the pane that the demo opens on. It fits 80 columns. */
export const TOUR = `What to look for in the bar below:
  Tab 2 has two badges, because two agents share that window.
  Tab 3 turns to ❌ in half a minute, when a check of its pull request fails.
  After ┃ is who needs you. A wide bar adds a usage limit and the counts.
To answer an agent from here, press A, then Ctrl-O, then Enter.
`;

export const CAST: Role[] = [
  {
    kind: 0,
    session: 'work',
    window: 'api',
    branch: 'retry-queue',
    uncommittedLines: 34,
    prompt: 'billing webhooks get dropped under load, put them on the retry queue',
    goal: 'Move billing webhooks to the retry queue',
    usage: { contextPercent: 41, limitPercent: 85 },
    pr: { number: 482, check: 'unit tests' },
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
    kind: 1,
    session: 'work',
    window: 'web',
    branch: 'saved-carts',
    uncommittedLines: 120,
    prompt: 'let people save a cart for later',
    goal: 'Add saved carts to the storefront',
    usage: { contextPercent: 72 },
    steps: [
      { type: 'work', text: 'Writing the migration', seconds: 2 },
      { type: 'dialog', dialog: { command: 'npm run migrate' } },
      { type: 'work', text: 'Migrating', seconds: 4 },
      {
        type: 'finish',
        reply: 'Carts can now be saved and restored.',
        progress: 'Table, API and button are in place.',
      },
    ],
  },
  {
    kind: 0,
    session: 'work',
    window: 'web',
    branch: 'saved-carts',
    prompt: 'review the cart API before we build on it',
    goal: 'Review the cart API',
    usage: { contextPercent: 23 },
    steps: [
      { type: 'work', text: 'Reading src/cart/api.ts', seconds: 3 },
      {
        type: 'finish',
        reply: 'The API is sound, but it needs a size limit.',
        progress: 'It is sound, but needs a size limit.',
      },
    ],
  },
  {
    kind: 2,
    session: 'work',
    window: 'docs',
    branch: 'v3-guide',
    prompt: 'write the upgrade guide for v3',
    goal: 'Write the v3 upgrade guide',
    usage: { contextPercent: 18 },
    pr: { number: 479, check: 'link check', fails: true },
    steps: [
      { type: 'work', text: 'Reading the changelog', seconds: 3 },
      {
        type: 'finish',
        reply: 'The guide is pushed, and its link check has started.',
        progress: 'Guide covers all six breaking changes.',
      },
    ],
  },
  {
    kind: 0,
    session: 'ops',
    window: 'search',
    branch: 'reindex',
    prompt: 'search is slow since the catalogue import',
    goal: 'Speed up catalogue search',
    usage: { contextPercent: 88 },
    steps: [
      { type: 'work', text: 'Profiling queries', seconds: 4 },
      { type: 'dialog', dialog: { question: 'Rebuild the index now or tonight?' } },
      {
        type: 'finish',
        reply: 'The rebuild runs in the background.',
        progress: 'Index is being rebuilt.',
        background: true,
      },
    ],
  },
  {
    kind: 1,
    session: 'ops',
    window: 'deps',
    branch: 'main',
    prompt: 'upgrade the postgres driver',
    goal: 'Upgrade the Postgres driver',
    usage: { contextPercent: 9 },
    steps: [
      { type: 'work', text: 'Reading release notes', seconds: 20 },
      { type: 'fail', message: 'The model is at capacity.' },
    ],
  },
];
