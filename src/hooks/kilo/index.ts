import type { Adapter } from '../adapter.ts';
import { likeOpenCode } from '../opencode/family.ts';

export const kilo: Adapter = { ...likeOpenCode('kilo', ['kilocode']), label: 'Kilo', tested: '7.7.9' };
