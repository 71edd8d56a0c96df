// Numbers, names and lists in words.

export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** "ultra_fast" as "Ultra fast". */
export const humanize = (name) => name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** "Ann", "Ann and Bo", "Ann, Bo and Cy", of strings or elements. */
export function listed(items) {
  return items.flatMap((item, index) => (index === 0 ? [item] : [index === items.length - 1 ? " and " : ", ", item]));
}

/** Only the impossible is 0%, and only the certain 100%. */
export function percent(share) {
  const whole = Math.round(share * 100);
  if (whole === 0 && share > 0) return "<1%";
  return whole === 100 && share < 1 ? ">99%" : `${whole}%`;
}
