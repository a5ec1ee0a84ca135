import { logFault } from '../../ipc/faults.ts';
import { DISK } from '../../system/files.ts';
import { processes } from '../../system/process/processes.ts';
import { capturePanes } from '../../tmux/capture.ts';
import { tryTmux } from '../../tmux/client.ts';
import { listPanes } from '../../tmux/panes.ts';
import { serverPid } from '../../tmux/server.ts';
import type { Outside } from './outside.ts';

export function realOutside(): Outside {
  return {
    now: Date.now,
    serverPid: serverPid(),
    listPanes,
    captureScreens: capturePanes,
    selectPane: (id) => tryTmux(['select-pane', '-t', id]),
    processes,
    files: DISK,
    reportError: logFault,
  };
}
