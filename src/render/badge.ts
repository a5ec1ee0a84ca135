import { STATES } from '../state/states.ts';
import { type Format, same, variable, when } from '../tmux/format.ts';
import { ownValue } from '../tmux/options.ts';

const RANK = ownValue('rank');

/** The glyph of one pane. */
export const PANE_GLYPH = firstGlyph((rank) => same(RANK, rank));

/**
 * A space and the glyph of the window's most urgent pane. It is derived as tmux draws, so it follows a
 * pane that moves or closes without any help.
 */
export const TAB_BADGE = when(
  same(variable('window_panes'), 1),
  when(RANK, ` ${PANE_GLYPH}`),
  when(`#{P:${RANK}}`, ` ${firstGlyph((rank) => `#{m:*${rank}*,#{P:${RANK}}}`)}`),
);

function firstGlyph(hasRank: (rank: number) => Format): Format {
  return STATES.reduceRight(
    (rest, _, index) => when(hasRank(index + 1), ownValue(`glyph${index + 1}`), rest),
    '',
  );
}
