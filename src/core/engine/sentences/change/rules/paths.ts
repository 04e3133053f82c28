import type { Meaning } from "../../meaning/draft.ts";
import { BE, BE_NOT, type ChangeRule, DO_NOT, NO, oneOf, ZH_MUST, ZH_NO } from "../rule.ts";

const QUOTED = "`[^`]+`|\"[^\"]+\"|'[^']+'|“[^”]+”|「[^」]+」";
const BARE = String.raw`(?:[\w./*?@+\[\]-]|\{[\w.,*-]+\})+`;
const ITEM = `(?:the )?(?:${QUOTED}|${BARE})(?: (?:files?|folders?|director(?:y|ies))| ?(?:目录|文件夹|文件))?`;
const JOIN = "(?:,? (?:and|or) |, | ?[、，和与及或] ?)";
const PATHS = `(?<list>${ITEM}(?:${JOIN}${ITEM}){0,19})`;
const IN = oneOf("in, under, inside, within, to");
const CHANGED = oneOf("changed, modified, edited, touched, altered");
const CHANGE = oneOf("change, modify, edit, touch, alter");
const ZH_CHANGE = oneOf("修改, 改动, 更改, 变更, 改变, 变动, 变化, 改");
const ZH_INSIDE = "(?: ?[下中里]的?(?:文件|内容)?)?";

/** Files that people name without their extension. */
const WELL_KNOWN_FILE = /^(?:README|CHANGELOG|LICENSE)$/;
const LOOKS_LIKE_PATH = /[/*]|\.[A-Za-z]|^[A-Z][a-z]+file$/;

export const PATH_RULES: ChangeRule[] = [
  {
    cue: /\bonly\b|outside|limited|confined|restricted|[只仅]/i,
    patterns: [
      `only (?:(?:the )?files ${IN} )?${PATHS}(?: ${BE})? ${CHANGED}`,
      `(?:only ${CHANGE}|${CHANGE} only|(?:the|this) (?:change|pr) (?:only touches|touches only)) (?:files ${IN} )?${PATHS}`,
      `(?:nothing|no files?) outside (?:of )?${PATHS}(?: ${BE})? ${CHANGED}`,
      `(?:${NO} changes|${DO_NOT} ${CHANGE} (?:anything|(?:any )?files)) outside (?:of )?${PATHS}`,
      `(?:the |all )?changes ${BE} (?:(?:limited|confined|restricted) to|only in) ${PATHS}`,
      `[只仅](?:能|允许|可以?)?${ZH_CHANGE}了? ?${PATHS}${ZH_INSIDE}`,
      `[只仅]有? ?${PATHS}${ZH_INSIDE} ?(?:被|有|发生了?)?${ZH_CHANGE}了?`,
    ],
    mean: ({ list = "" }) => pathsAre("only", list),
  },
  {
    cue: /chang(?!elog)|touch|modif|edit|alter|[改变]/i,
    patterns: [
      `(?:(?:the )?files ${IN} )?${PATHS}(?: ${BE})?(?: left)? (?:unchanged|untouched|unmodified)`,
      `${PATHS} (?:${BE_NOT} ${CHANGED}|not ${CHANGED}|${DO_NOT} change|(?:has|have)(?: not|n't) changed)`,
      `(?:nothing|no files?) ${IN} ${PATHS}(?: ${BE})? ${CHANGED}`,
      `(?:${NO} changes ${IN}|${DO_NOT} ${CHANGE}(?: (?:anything|(?:any )?files) ${IN})?) ${PATHS}`,
      `${PATHS}${ZH_INSIDE} ?${ZH_MUST}(?:(?:保持)?不变|未变|${ZH_NO}(?:被|有|发生)?${ZH_CHANGE}过?)`,
      `${ZH_NO}${ZH_CHANGE} ?${PATHS}${ZH_INSIDE}`,
    ],
    mean: ({ list = "" }) => pathsAre("unchanged", list),
  },
  {
    cue: /updat|changed|touched|modified|edited|altered|更新|改/i,
    patterns: [
      `${PATHS}(?: ${BE})? (?:updated|${CHANGED})`,
      `(?:must )?updated? ${PATHS}`,
      `${PATHS} ?${ZH_MUST}[被有]?(?:更新|修改|改动)了?`,
      `${ZH_MUST}更新了? ?${PATHS}`,
    ],
    // "A or B is updated" asks for less than each of them.
    mean: ({ list = "" }) => (/ or |或/i.test(list) ? eitherIsUpdated(list) : pathsAre("updated", list)),
  },
];

function pathsAre(expect: string, list: string): Meaning {
  const paths = pathsIn(list);
  return paths && { fields: { type: "paths_changed", paths, expect } };
}

function eitherIsUpdated(list: string): Meaning {
  const paths = / and |[和与及]/i.test(list) ? undefined : pathsIn(list);
  return (
    paths && { type: "any", of: paths.map((path) => ({ fields: { type: "paths_changed", paths: [path] } })) }
  );
}

/** Undefined unless every item is plainly a path: "the status is updated" is about something else. */
function pathsIn(list: string): string[] | undefined {
  const item = new RegExp(
    `(?:^|${JOIN})(?:the )?(?:(${QUOTED})|(${BARE}))( (?:files?|folders?|director(?:y|ies))| ?[目文][^ 、，和与及或]*)?`,
    "gi",
  );
  const paths = [...list.matchAll(item)].map(([, quoted, bare = "", noun = ""]) => {
    const path = quoted?.slice(1, -1) ?? bare;
    if (WELL_KNOWN_FILE.test(path)) return `${path}{,.*}`;
    const isFolder = /folder|director|目|夹|夾/i.test(noun);
    // A bare "/health" is a URL's path.
    return (isFolder || LOOKS_LIKE_PATH.test(path)) && !/^\/|:\/\//.test(bare || path.slice(1))
      ? path
      : undefined;
  });
  return paths.every((path) => path !== undefined) ? paths : undefined;
}
