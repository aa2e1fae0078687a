// A puzzle, lesson or exercise that was opened from homework leads back to it, and on to the next.
const [, id, number] = /[?&]homework=([a-z0-9]+)-(\d+)/.exec(location.search) ?? [];

export const errand = id
  ? { list: `/homework/${id}`, next: `/homework/${id}/next?after=${number}` }
  : null;
