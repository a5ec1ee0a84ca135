import { onTestFinished, vi } from 'vitest';
import { lookUpPullRequest } from '../../src/repo/pull-request.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { startGitHub } from '../support/github.js';
import { enter, sandbox } from '../support/world.js';

export const urlOf = (name) => `https://github.com/${name}.git`;

/**
 * A clone of acme/shop on `main` and a GitHub, for tests that call the code without tmux.
 * This process has the sandbox's environment until the test ends.
 */
export async function startClone() {
  const github = await startGitHub();
  const box = enter(sandbox({ env: { GH_TOKEN: 'public-token' } }));
  onTestFinished(() => vi.useRealTimers());
  box.configure(`[github.hosts]\n"github.com" = "${github.url}"`);
  const { settings } = loadSettings();
  const { cwd, git } = box.repository('shop', 'main', urlOf('acme/shop'));
  let commits = 0;

  function commit() {
    git('commit', '--allow-empty', '-m', `Change ${++commits}`);
    return git('rev-parse', 'HEAD');
  }

  /** Someone else's commit on top of `parent`, fetched as a branch of origin. */
  function fetched(ref, parent = 'main') {
    const sha = git('commit-tree', '-p', parent, '-m', `Theirs ${++commits}`, 'HEAD^{tree}');
    git('update-ref', `refs/remotes/origin/${ref}`, sha);
    return sha;
  }

  /** A real push, to a folder that stands in for the remote. */
  function push(remote, ...args) {
    const folder = box.path(`${remote}.git`);
    git('init', '--bare', folder);
    git('-c', `url.${folder}.insteadOf=${git('remote', 'get-url', remote)}`, 'push', remote, ...args);
  }

  function wait(seconds) {
    vi.setSystemTime(Date.now() + seconds * 1000);
  }

  const lookUp = (occasion, folder = cwd) =>
    lookUpPullRequest(folder, git('-C', folder, 'branch', '--show-current'), settings, occasion);
  const pr = async (folder) => (await lookUp('glance', folder)).pr;
  return { box, github, settings, cwd, git, commit, fetched, push, wait, lookUp, pr };
}
