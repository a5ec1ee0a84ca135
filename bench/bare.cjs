// A bare Node start. It prints what the picker does, so that the two can be timed alike.
require('node:fs').writeSync(1, 'Enter go\n');
