import type { AgentEvent, LiveStatus, TimedEvent } from '../state/events.ts';
import type { OneShot } from '../summarize/backend.ts';
import type { Fields } from '../text/json.ts';

/** What one hook payload says. */
export interface Report {
  conversation?: string;
  /** The conversation begins, or is resumed, or is over. */
  boundary?: 'opens' | 'closes';
  events: AgentEvent[];
}

export interface Exchange {
  role: 'user' | 'assistant';
  text: string;
}

export interface Hook {
  event: string;
  matcher?: string;
  /** The agent does not wait for it, so it can arrive out of order. */
  async?: boolean;
  /** Also renew the summary, branch and pull request: every time, or when a long turn is due for it. */
  refresh?: 'always' | 'if-due';
}

/** The JSON file that setup edits, within the agent's config folder, and what goes into it. */
export interface Wiring {
  file: string;
  /** What the agent itself accepts there beyond strict JSON. */
  allows?: 'comments' | 'comments and trailing commas';
  hooks?: Hook[];
  timeoutUnit?: 'ms';
  statusLine?: boolean;
  /** A file of this package, for the `plugin` list. */
  plugin?: string;
}

export interface Transcript {
  /** Tells the agent's transcripts by their start. One that matches no agent is taken for the first agent's. */
  opening?: RegExp;
  /** Reads a newly written line for state. It sees every line, so it should rule out most before parsing. */
  events(line: string): TimedEvent[];
  /** False for a line that cannot hold anything that was said, so that it need not be decoded. */
  mayHoldText(line: Buffer): boolean;
  /** Returns a reader that is given the records newest first. */
  exchangeReader(): (record: Fields) => Exchange | undefined;
}

/** A file in which a running agent keeps its own status. */
export interface SessionFile {
  path(transcript: string, pid: number): string;
  /**
   * Undefined while the file is half written. A `parked` conversation goes on in another process, under
   * another id, so its status changes without this file changing.
   */
  read(path: string): { parked?: { conversation?: string }; events: TimedEvent[] } | undefined;
}

/** What a window title says about the state. Patterns are POSIX extended, since tmux tests them too. */
export interface Titles {
  busy: string;
  waiting: string;
  /** Without this, any other title is ready, once a title has shown that the agent sets them. */
  ready?: string;
  /** Matches while the title names a conversation. When that ends, the user has started a new one. */
  named?: string;
  lag: LiveStatus['lag'];
}

/** All that paneline knows about one agent. */
export interface Adapter {
  /** Also the name of its command. */
  name: string;
  label: string;
  configDir(): string;
  /** Exists once the agent has held a conversation. Relative to `configDir`. */
  usageSign: string;
  wiring: Wiring;
  /** What the user must still do after setup. */
  afterSetup?: string;
  /**
   * The variable in which hooks get the agent's pid, for an agent whose hooks also get a true TMUX and can be
   * async. The hooks of other agents go to every tmux server, and refresh in the background.
   */
  pidVariable?: string;
  /** For an agent whose hooks other agents run too: whether this is where it keeps that conversation. */
  ownsTranscript?(path: string, conversation: string): boolean;
  /** Whether a process with these arguments runs the hooks of many panes. */
  isSharedDaemon?(args: string[]): boolean;
  readHook(payload: Fields): Report | undefined;
  /** For an agent with no transcript file, whose payloads hold the conversation. */
  exchangesIn?(payload: Fields): Exchange[];
  transcript?: Transcript;
  sessionFile?: SessionFile;
  titles?: Titles;
  /** Loaded only by the command that writes summaries. */
  oneShot?(): Promise<OneShot>;
}
