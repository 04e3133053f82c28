import { cut } from "../../../../core/lib/text.ts";
import { noPaint } from "../../../system/terminal.ts";
import { gatherAndJudge } from "../../check/gather-and-judge.ts";
import { langOf } from "../../check/job.ts";
import { showOutcome } from "../../check/show.ts";
import { extraCriteriaSchema, projectJob } from "../project-job.ts";
import { defineTool } from "../tool.ts";

/** A pass calls for no action, so it takes little of the model's context. */
const MOST_PASS_NOTE_CHARACTERS = 120;

export const checkTool = defineTool({
  name: "check",
  description:
    "Run this project's nodcheck.json: its tests and other commands, and its criteria on your change. Says what is unmet and how to fix it. Send no logs: it gathers the evidence itself.",
  input: extraCriteriaSchema,
  async run(input, observer) {
    const job = await projectJob(input);
    const outcome = await gatherAndJudge(job, observer);
    const { ok, verdict, needs_person, summary, items, manual = [], notes = [] } = outcome;
    if (ok) {
      const left = manual.length > 0 ? [`${manual.length} left to a person.`] : [];
      const note = cut([...left, ...notes].join(" "), MOST_PASS_NOTE_CHARACTERS);
      return {
        text: `PASS  ${summary}\n${note}`.trim(),
        data: { ok, verdict, summary, ...(note && { note }) },
      };
    }
    // `doc_url` is dropped because it points to a local server that may not be running.
    const unmet = items.filter(({ met }) => !met).map(({ doc_url: _, check: __, ...item }) => item);
    return {
      text: showOutcome({ ...outcome, items: unmet }, langOf(job), noPaint),
      data: {
        ok,
        verdict,
        needs_person,
        summary,
        items: unmet,
        manual: outcome.manual,
        notes: outcome.notes,
      },
    };
  },
});
