// The few words that name a tab.
import measure from 'fast-string-truncated-width';
import { isSubject } from './words.ts';

const MOST_WORDS = 3;
const MOST_COLUMNS = 16;
const ARTICLE = /^(?:de[mnrs]?|die|das|eine?|el|l[aeo]s?|du|une?|il|di|del?)$/;
const LONG_LIVED_BRANCH = /^(?:main|master|trunk|dev|develop|development|staging|production)$/;

/** As many whole words as fit, or else the start of the first. */
export function fitLabel(text: string, separator = ' '): string {
  const words = text.split(separator).filter(Boolean).slice(0, MOST_WORDS);
  const starts = words.map((_, index) => words.slice(0, index + 1).join(separator));
  const [first = ''] = starts;
  const fitting = starts.findLast((start) => measure(start).width <= MOST_COLUMNS);
  return fitting ?? first.slice(0, measure(first, { limit: MOST_COLUMNS }).index);
}

/** "Fix the login redirect bug" gives "login redirect". */
export function labelOfTitle(title: string): string {
  if (fitLabel(title) === title) return title;
  const words = title.split(' ').map((word) => word.replace(/^[\p{P}\p{S}]+|[,.:;!?"”)\]…]+$/gu, ''));
  const subjects = words.filter(
    (word) => word && word !== 'masked' && !ARTICLE.test(word) && isSubject(word),
  );
  const [first = '', second = ''] = [0, 1].map((start) => fitLabel(subjects.slice(start).join(' ')));
  // A short word that is alone because the next is long, as in "Past Remediations", says less than that one.
  return first.includes(' ') || second.length <= first.length ? first : second;
}

/** Empty for a branch that says nothing of the work. */
export function labelOfBranch(branch: string): string {
  if (LONG_LIVED_BRANCH.test(branch)) return '';
  const name = branch.slice(branch.lastIndexOf('/') + 1);
  const topic = name.replace(/^(?:[A-Za-z]+-)?\d+[-_](?=\D)/, '');
  return fitLabel(topic, topic.includes('-') ? '-' : '_');
}
