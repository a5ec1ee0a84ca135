import type { History } from './history.ts';
import { captureScreen, fitScreen, parseScreen } from './pane-screen.ts';
import { joined, type Line, styled } from './spans.ts';
import type { Picture, Size } from './terminal.ts';
import { FAINT, INVERSE } from './theme.ts';

/** One pane's screen or history. Drawing uses only what `load` has read, so that no key waits for tmux. */
export class Preview {
  showsHistory = false;
  #pane: string | undefined;
  #capture: string | undefined;
  #screen: Picture | undefined;
  #history: History | undefined;
  /** Rows up from the end. */
  #scrolled = 0;

  /** Returns whether that is another pane than before. */
  follow(pane: string | undefined): boolean {
    if (pane === this.#pane) return false;
    [this.#pane, this.#capture, this.#screen, this.#scrolled] = [pane, undefined, undefined, 0];
    return true;
  }

  switchView(): void {
    this.showsHistory = !this.showsHistory;
    this.#scrolled = 0;
  }

  scroll(rows: number): void {
    this.#scrolled = Math.max(0, this.#scrolled - rows);
  }

  async load(): Promise<void> {
    if (this.showsHistory) {
      // Reading whole records needs every schema, which takes long to load.
      this.#history ??= new (await import('./history.ts')).History();
      return this.#history.update();
    }
    const capture = this.#pane && captureScreen(this.#pane);
    if (capture !== this.#capture) this.#screen = capture ? parseScreen(capture) : undefined;
    this.#capture = capture;
  }

  get title(): Line {
    const tab = (name: string, isShown: boolean) => styled(` ${name} `, isShown ? INVERSE : FAINT);
    return joined([tab('Screen', !this.showsHistory), tab('Since you last looked', this.showsHistory)]);
  }

  draw(size: Size): Line[] {
    const lines = this.#lines(size);
    this.#scrolled = Math.min(this.#scrolled, Math.max(0, lines.length - size.height));
    return lines.slice(0, lines.length - this.#scrolled).slice(-size.height);
  }

  #lines({ width, height }: Size): Line[] {
    if (this.showsHistory) return this.#history?.draw(this.#pane ?? '', width) ?? [];
    return this.#screen ? fitScreen({ lines: this.#screen.lines }, width, height).lines : [];
  }
}
