// Tells a text's language from its letters, as far as they can.

// The first that fits counts. Of several languages, the device's own goes first.
const SIGNS = [
  [/[\p{sc=Hiragana}\p{sc=Katakana}]/u, "ja"],
  [/\p{sc=Hangul}/u, "ko"],
  [/\p{sc=Han}/u, "zh ja"],
  [/[іїєґ]/iu, "uk"],
  [/\p{sc=Cyrillic}/u, "ru uk bg sr mk"],
  [/\p{sc=Greek}/u, "el"],
  [/\p{sc=Hebrew}/u, "he"],
  [/[پچژگ]/u, "fa ur"],
  [/\p{sc=Arabic}/u, "ar fa ur"],
  [/\p{sc=Devanagari}/u, "hi mr ne"],
  [/\p{sc=Bengali}/u, "bn"],
  [/\p{sc=Tamil}/u, "ta"],
  [/\p{sc=Telugu}/u, "te"],
  [/\p{sc=Thai}/u, "th"],
  [/\p{sc=Armenian}/u, "hy"],
  [/\p{sc=Georgian}/u, "ka"],
  [/[ơưđạ-ỹ]/iu, "vi"],
  [/[łąęśźż]/iu, "pl"],
  [/[řěů]/iu, "cs"],
  [/[őű]/iu, "hu"],
  [/[ğışİ]/u, "tr"],
  [/[ãõ]/iu, "pt"],
  [/[ñ¿¡]/iu, "es"],
  [/[æø]/iu, "da nb"],
  [/å/iu, "sv da nb"],
  [/[ßäöü]/iu, "de sv fi tr"],
  [/[œçèêëîû]/iu, "fr it pt"],
];
const OTHER_SCRIPT = /((?:[^\P{L}\p{sc=Latin}][\p{M}\s]*)+)/u;

export const baseOf = (tag) => tag.toLowerCase().split(/[-_]/)[0];

// `nearby` is more text of the same game, which tells Japanese from Chinese, say.
export function languageOf(text, nearby = "") {
  const fitting = SIGNS.find(([sign]) => sign.test(text))?.[1].split(" ");
  if (!fitting) return "en";
  const certain = SIGNS.filter(([sign]) => sign.test(nearby)).map(([, languages]) => languages);
  const likely = [...certain, ...navigator.languages.map(baseOf)];
  return likely.find((language) => fitting.includes(language)) ?? fitting[0];
}

// An English sentence, cut where a name or a word in another script stands in it.
export const partsOf = (sentence, nearby) =>
  sentence
    .split(OTHER_SCRIPT)
    .map((text, n) => ({ text, language: n % 2 ? languageOf(text, nearby) : "en" }))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
