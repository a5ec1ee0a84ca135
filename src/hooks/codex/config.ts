import { configFolder } from '../config-folder.ts';

export const { configDir: codexHome, configVariable } = configFolder('CODEX_HOME', '.codex');
