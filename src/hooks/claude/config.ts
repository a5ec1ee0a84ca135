import { configFolder } from '../config-folder.ts';

export const { configDir: claudeConfigDir, configVariable } = configFolder('CLAUDE_CONFIG_DIR', '.claude');
