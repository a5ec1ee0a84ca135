import { setFlagsFromString } from 'node:v8';
import { logFault } from '../../ipc/faults.ts';
import { Service } from '../../service/service.ts';
import type { Input } from '../input.ts';

/** Started by sh/serve, with nowhere to print. */
export async function run({ args: [scripts = ''] }: Input): Promise<void> {
  // The service wakes for a moment at a time, so optimising its code costs more than it saves.
  setFlagsFromString('--no-opt');
  process.on('uncaughtException', (error) => {
    logFault(error);
    process.exit(1);
  });
  await new Service(scripts).run().catch((error) => process.emit('uncaughtException', error));
}
