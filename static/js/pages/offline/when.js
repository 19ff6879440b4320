// A moment as the reader would write it.

const { lang } = document.documentElement;
// The phone's own variety of the page's language, so that 3/4 means what it does at home.
const locale = navigator.language.startsWith(lang) ? navigator.language : lang;

/** @param {number | string} moment */
export function dayAndTime(moment) {
  return new Date(moment).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}
