// All that paneline knows about one agent. No code outside src/hooks names an agent.
import type { Dialog } from '../signals/screen.ts';
import type { TimedEvent } from '../state/events.ts';
import type { LiveStatus } from '../state/parts.ts';
import type { Report } from '../state/report.ts';
import type { OneShot } from '../summarize/backend.ts';
import type { Conversation } from '../summarize/conversation.ts';
import type { EntryReader } from '../summarize/read-conversation.ts';
import type { Files } from '../system/files.ts';
import type { ProcessTable } from '../system/process/table.ts';
import type { Finding } from '../text/finding.ts';
import type { Fields } from '../text/json.ts';
import type { StandIn } from './stand-in.ts';
import type { HookSet } from './wiring/hook-commands.ts';
import type { StatusLineEntry } from './wiring/status-line-entry.ts';
import type { Wiring } from './wiring/wiring.ts';

export interface Adapter {
  /** Also the name of its command. */
  name: string;
  label: string;

  configDir(): string;
  /** The files in that folder that setup edits or adds. */
  wiring: Wiring[];
  /** One that is running takes up new hooks by itself, and so needs no restart after setup. */
  reloadsHooks?: boolean;
  /** What the user must still do after setup. */
  afterSetup?: string;
  doctor: DoctorChecks;

  process?: ProcessSigns;
  /** For an agent that runs commands as hooks. */
  hooks?: HookSet;
  readHook(payload: Fields): Report | undefined;
  /** For an agent whose hooks other agents run too: whether this is where it keeps that conversation. */
  ownsTranscript?(path: string, conversation: string): boolean;
  statusLine?: StatusLineEntry & { read(payload: Fields): Report | undefined };
  transcript?: Transcript;
  sideFiles?: SideFiles;
  sessionFile?: SessionFile;
  titles?: Titles;
  /** How its dialogs look on the screen. */
  dialogs?: Dialog[];

  /** For an agent with no transcript file, whose payloads hold the conversation. */
  conversationIn?(payload: Fields): Conversation;
  /** The way to a model by the agent's own account. It is loaded only by the command that writes summaries. */
  oneShot?(): Promise<OneShot>;
  /** What stands in for a hook's payload when doctor tries the one-shot. It may add to this process's variables. */
  trialPayload?(): Promise<Fields>;
  /** Lets the demo play this agent. `folder` is its config folder, from the home. */
  standIn?: { folder: string; create(conversation: string): Promise<StandIn> };
}

export interface DoctorChecks {
  /** Exists once the agent has held a conversation. Relative to `configDir`. */
  usageSign: string;
  /** Takes the text and path of a wired file, and finds a setting there that keeps the hooks from running. */
  findHooksOff?(text: string, path: string): Finding | undefined;
  /** Takes the text of a file that lacks setup's entries, and finds another way in which it is wired. */
  findOtherWiring?(text: string): Finding | undefined;
}

/** How its process is known, beyond an executable or script with the agent's name. */
export interface ProcessSigns {
  /** Matches the start of the pane's command, where tmux gives another name. POSIX extended, since tmux tests it. */
  paneCommand?: string;
  /** Whether a process with these arguments runs the hooks of many panes. */
  isSharedDaemon?(args: string[]): boolean;
}

export interface Transcript {
  /** Tells the agent's transcripts by their start. Leave it out if they have none: it then gets all the rest. */
  opening?: RegExp;
  /** The conversation's id, by the transcript's start. Without it, the file's name is taken. */
  conversationIn(start: string): string | undefined;
  /** Reads a newly written line for state. It sees every line, so it should rule out most before parsing. */
  events(line: string): TimedEvent[];
  entries: EntryReader;
}

/** Files beside a transcript that hold more of its conversation, such as a title or a task list. */
export interface SideFiles {
  paths(transcript: string, conversation: string, files: Files): string[];
  /** Called when one of them has changed. */
  read(paths: string[], conversation: string, files: Files): TimedEvent[];
}

/** A file in which a running agent keeps its live status. */
export interface SessionFile {
  path(transcript: string, pid: number): string;
  /** Undefined while the file is half written. */
  read(
    path: string,
    outside: { files: Files; processes: ProcessTable; now(): number },
  ): SessionFileContent | undefined;
  /** What the user loses without it, for doctor. */
  withoutIt: string;
}

interface SessionFileContent {
  events: TimedEvent[];
  /** Set when the conversation goes on in another process, which may write another transcript. */
  elsewhere?: { transcriptBeside(own: string): string | undefined };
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
