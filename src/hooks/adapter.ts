// All that paneline knows about one agent. No code outside src/hooks names an agent.
import type { ScreenRules } from '../signals/rules.ts';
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
  /** The newest version that the tests run. */
  tested: string;

  /** By the variables of a process, or else of this one. */
  configDir(variables?: NodeJS.ProcessEnv): string;
  /** The variable that gives it another config folder, as for a second account. */
  configVariable?: string;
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
  readHook?(payload: Fields): Report | undefined;
  /** For an agent whose hooks other agents run too: whether this is where it keeps that conversation. */
  ownsTranscript?(path: string, conversation: string): boolean;
  statusLine?: StatusLineEntry & { read(payload: Fields): Report | undefined };
  transcript?: Transcript;
  sideFiles?: SideFiles;
  sessionFiles?: SessionFiles;
  titles?: Titles;
  screen?: ScreenRules;
  /** A conversation goes on running when the user turns to another. */
  holdsSeveral?: boolean;
  /** Without this, its conversations are not kept for `recent`. */
  resume?: Resume;

  /** For an agent with no transcript file, whose payloads hold the conversation. */
  conversationIn?(payload: Fields): Conversation;
  /** The way to a model by the agent's own account. It is loaded only by the command that writes summaries. */
  oneShot?(): Promise<OneShot>;
  /** What stands in for a hook's payload when doctor tries the one-shot. It may add to this process's variables. */
  trialPayload?(): Promise<Fields>;
  /** Lets the demo play an agent whose first wiring is hook groups. `folder` is its config folder, from the home. */
  standIn?: { folder: string; load(): Promise<StandIn> };
}

/** How its command opens a past conversation. */
export interface Resume {
  /** The argument that comes before the conversation's id. */
  argument: string;
  /** Beside `configVariable`, the variables that name a folder with its config or its conversations. */
  folderVariables?: string[];
}

export interface DoctorChecks {
  /** Exists once the agent has held a conversation. Relative to `configDir`. */
  usageSign: string;
  /** Takes the text and path of a wired file, and finds a setting there that keeps the hooks from running. */
  findHooksOff?(text: string, path: string): Finding | undefined;
  /** Takes the text of a file that lacks setup's entries, and finds another way in which it is wired. */
  findOtherWiring?(text: string): Finding | undefined;
  /** Finds why one that runs with these arguments and in this folder sends less than its wiring asks for. */
  findSilencer?(args: string[], cwd: string): Silencer | undefined;
}

export interface Silencer {
  of: 'hooks' | 'statusLine';
  cause: string;
  fix: string;
}

/** How its process is known, beyond an executable or script with the agent's name. */
export interface ProcessSigns {
  /** Other names of its command or its process. */
  aliases?: string[];
  /** The npm package that its script may be run from, under any name. */
  package?: string;
  /** Whether a process with these arguments does one job and ends. */
  runsOnce?(args: string[]): boolean;
  /** Whether a process with these arguments runs the hooks of many panes. */
  isSharedDaemon?(args: string[]): boolean;
}

export interface Transcript {
  /** Tells the agent's transcripts by their start. Leave it out if they have none: it then gets all the rest. */
  opening?: RegExp;
  /** The conversation's id, by the transcript's start. Without it, the file's name is taken. */
  conversationIn(start: string): string | undefined;
  /** Where it is, for an agent whose hooks do not all say so. */
  find?(configDir: string, conversation: string, files: Files): string | undefined;
  /** For a side question, the conversation that it was asked beside, by the transcript's start. */
  asideOf?(start: string): string | undefined;
  /** Returns a reader of one file's lines, in order. That sees every line, so it should rule out most before parsing. */
  follow(): (line: string) => TimedEvent[];
  entries: EntryReader;
}

/** Files beside a transcript that hold more of its conversation, such as a title or a task list. */
export interface SideFiles {
  paths(transcript: string, conversation: string, files: Files): string[];
  /** Called when one of them has changed. */
  read(paths: string[], conversation: string, files: Files): TimedEvent[];
}

/** Files in which each running agent keeps its conversation's id and its live status. They need no hooks. */
export interface SessionFiles {
  /** The config folder that a transcript is in. */
  configDirOf(transcript: string): string;
  path(configDir: string, pid: number): string;
  /** Undefined while the process's own file is half written. */
  read(viewer: Viewer, outside: { files: Files; processes: ProcessTable }): Sessions | undefined;
  /** Matches the title while it lists the jobs of its daemon. POSIX extended, since tmux tests it. */
  listTitle: string;
  /** What the user loses without them, for doctor. */
  withoutIt: string;
}

/** A process in a pane. */
export interface Viewer {
  configDir: string;
  /** As it knows itself. */
  pid: number;
  /** Its start time, where /proc gives that. */
  started?: string;
  args(): string[];
  title: string;
}

export interface Sessions {
  /** The conversation that it runs, or has handed to its daemon. */
  own?: Session;
  /** The daemon's other conversations that it shows. */
  jobs: Session[];
  /** Set when they can change while its own file stays as it is. */
  folderToWatch?: string;
}

export interface Session {
  conversation: string;
  job?: string;
  isOnScreen: boolean;
  runsOnce: boolean;
  cwd?: string;
  startedAt?: number;
  liveStatus: LiveStatus | null;
  statusAt?: number;
  /** This may have to search. */
  findTranscript(): string;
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
