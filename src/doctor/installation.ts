import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Adapter } from '../hooks/adapter.ts';
import { AGENTS } from '../hooks/agents.ts';
import { hasEntry } from '../hooks/wiring/entry.ts';
import { currentPanes } from '../ipc/snapshot.ts';
import { agentTargets, isInstalled } from '../setup/agent-config.ts';
import { isLeftOut } from '../setup/choice.ts';
import { versionedLinks } from '../setup/links.ts';
import { readRecord } from '../setup/record.ts';
import { abbreviateHome, appLink, nodeLink } from '../system/paths.ts';
import { readText } from '../system/read.ts';
import { messageOf } from '../text/display.ts';
import { type Finding, fault, note, ok } from '../text/finding.ts';
import { hasMovedOn } from './unheard.ts';
import { outdatedFiles, TAKE_IN } from './wired.ts';

const SETUP = 'paneline setup';

export function checkNode(): Finding[] {
  const isDangling = (link: string) => lstatSync(link, { throwIfNoEntry: false }) && !existsSync(link);
  const findings = [ok(`Node ${process.versions.node}`)];
  if (isDangling(nodeLink()))
    findings.push(
      fault('The Node that setup recorded is gone, so hooks depend on finding one on PATH', SETUP),
    );
  if (isDangling(appLink())) findings.push(fault('The copy of paneline that hooks use is gone', SETUP));
  for (const [link] of versionedLinks())
    findings.push(note(`${abbreviateHome(link)} leads to one version, which an upgrade deletes`, SETUP));
  return findings;
}

export function checkAgents(): Finding[] {
  const missing = AGENTS.filter((agent) => !isInstalled(agent)).map(({ label }) => label);
  return [
    ...AGENTS.filter(isInstalled).map(checkAgent),
    ...(missing.length > 0 ? [note(`Not installed: ${missing.join(', ')}`)] : []),
    ...checkRecord(),
  ];
}

function checkRecord(): Finding[] {
  try {
    readRecord();
    return [];
  } catch (error) {
    return [fault(messageOf(error), `see to that file, then run ${SETUP}`)];
  }
}

function checkAgent(agent: Adapter): Finding {
  const { label, doctor } = agent;
  if (agent.wiring.length === 0) return ok(`${label} is read from its screen, and needs no wiring`);
  if (isLeftOut(agent)) return note(`${label} was left out of setup`, TAKE_IN);
  const files = agentTargets(agent).map(({ path }) => ({
    path: abbreviateHome(path),
    text: readText(path) ?? '',
  }));
  const paths = files.map(({ path }) => path).join(' and ');
  const [hooksOff] = files.flatMap(({ text, path }) => doctor.findHooksOff?.(text, path) ?? []);
  if (hooksOff) return hooksOff;
  try {
    const outdated = outdatedFiles(agent);
    if (outdated.length === 0) return checkWired(agent, paths);
    // Each file serves other versions of the agent, so what is wired goes on working.
    if (outdated.length < files.length && !outdated.some((path) => existsSync(path)))
      return note(
        `Some versions of ${label} also need ${outdated.map((path) => abbreviateHome(path)).join(' and ')}`,
        SETUP,
      );
  } catch (error) {
    return fault(messageOf(error), `correct the file, then run ${SETUP}`);
  }
  return checkUnwired(agent, files.map(({ text }) => text).join('\n'), paths);
}

function checkUnwired(agent: Adapter, text: string, path: string): Finding {
  const { label, doctor } = agent;
  if (hasEntry(text)) return fault(`${label}'s wiring in ${path} is incomplete or out of date`, SETUP);
  const otherWiring = doctor.findOtherWiring?.(text);
  if (otherWiring) return otherWiring;
  if (/paneline hook /.test(text)) return ok(`${label} is wired by hand in ${path}`);
  const isUsed =
    existsSync(join(agent.configDir(), doctor.usageSign)) ||
    currentPanes().some((pane) => pane.agent === agent.name);
  return isUsed
    ? fault(`${label} is not wired`, SETUP)
    : note(`${label} is not wired, and has not been used`, SETUP);
}

function checkWired(agent: Adapter, path: string): Finding {
  if (!existsSync(appLink()))
    return fault(`${agent.label}'s hooks lead to a paneline that is not there`, SETUP);
  const isSilent = currentPanes().some((pane) => pane.agent === agent.name && hasMovedOn(pane));
  return isSilent
    ? note(`${agent.label} has its entries in ${path}, but does not use them`)
    : ok(`${agent.label} is wired in ${path}`);
}
