import { type Lang, text } from "../lib/text.ts";
import type { Payload } from "./payload.ts";
import { isSelfCompared } from "./self-compared.ts";

const DIRTY = text("with changes that were not committed", "另有未提交的改动");
const NO_CHANGE = text("the same code, so no change was judged", "即同一份代码，因此没有判定任何改动");
const IN_FOLDER = text("A folder below the top of the repository", "仓库顶层之下的某个目录");
const OVERRIDDEN = text("Not all from a nodcheck.json", "并非全部来自 nodcheck.json");

/** The fields of a record's page that say what needs a person, which code was judged, and who sent it. */
export function provenanceFields(payload: Payload, lang: Lang): Record<string, string | undefined> {
  const { source, ci, description, items } = payload;
  const undecided = items.filter((item) => item.needs_person).map(({ n }) => `#${n}`);
  const manual = source?.manual ?? description?.manual?.length;
  const job = ci && "repository" in ci ? ci : undefined;
  return {
    undecided: undecided.join(", ") || undefined,
    manual: manual ? `${manual}` : undefined,
    repository: job ? `${job.host}/${job.repository}` : description?.repository,
    commit: source?.commit ?? ci?.commit,
    dirty: source?.dirty ? DIRTY[lang] : undefined,
    head: source?.head,
    base: source?.base,
    no_change: source && isSelfCompared(source) ? NO_CHANGE[lang] : undefined,
    tree: source?.tree,
    config_sha256: source?.config_sha256,
    overridden: source && !source.config_sha256 ? OVERRIDDEN[lang] : undefined,
    in_folder: source?.folder_sha256 && IN_FOLDER[lang],
    ci: ci && text("A CI job, verified by its token", "CI 作业，已通过其令牌验证")[lang],
    workflow: job?.workflow,
    run: job && [job.event, job.ref, job.runner].join(" · "),
    run_url: job?.run_url,
  };
}
