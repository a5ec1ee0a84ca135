import { logFault } from '../../ipc/faults.ts';
import { DISK } from '../../system/files.ts';
import { processes } from '../../system/process/processes.ts';
import { capturePanes, pollScreens } from '../../tmux/capture.ts';
import { tryTmux } from '../../tmux/client.ts';
import { watchWhileRunning } from '../../tmux/jobs.ts';
import { listPanes, pollAppearances } from '../../tmux/panes.ts';
import { serverPid } from '../../tmux/server.ts';
import { sendToTmux } from '../send.ts';
import type { Outside } from './outside.ts';

export function realOutside(): Outside {
  return {
    now: Date.now,
    serverPid: serverPid(),
    listPanes,
    captureScreens: capturePanes,
    pollScreens,
    pollAppearances,
    watchPane: (id, pid) => void sendToTmux([watchWhileRunning(id, pid)]),
    selectPane: (id) => tryTmux(['select-pane', '-t', id]),
    processes,
    files: DISK,
    reportError: logFault,
  };
}
