import { text } from "../../lib/text.ts";
import type { ItemEntry } from "../entry.ts";

/** Reading a criterion, finding its value, and comparing plain values. */
export const evidenceItems = {
  unverifiable: {
    meaning: text(
      "The sentence could not be read whole as a check. No model is asked to guess.",
      "这句话无法完整地读成一项检查。服务不会请模型来猜。",
    ),
    fix: text(
      `Use the object form, or tie it to something checkable with =>, as in "Login works => test 'logs in' passes".`,
      "请改用对象形式，或用 => 把它关联到可检查的内容，如“登录可用 => 测试「logs in」通过”。",
    ),
    example: { criterion: "the changelog is well written", evidence: { changelog: "v2" } },
  },
  key_missing: {
    meaning: text("The path leads nowhere in the evidence.", "证据中没有这个路径。"),
    fix: text("Send the value under that key, or correct the path.", "请在该键下提供这个值，或修正路径。"),
    example: { criterion: { type: "count_min", path: "exampels", min: 1 }, evidence: { examples: ["a"] } },
  },
  ambiguous_key: {
    meaning: text("The sentence could mean more than one key.", "这句话可能指多个键。"),
    fix: text("Write the key exactly as it is in the evidence.", "请按证据中的原样写出键名。"),
    example: { criterion: "at least 2 test files", evidence: { test_files: [1, 2], testFiles: [] } },
  },
  wrong_type: {
    meaning: text("The value is of a type that this check cannot judge.", "此检查无法判定该类型的值。"),
    fix: text(
      "Send the type that `missing` names, or use another kind.",
      "请提供 `missing` 所述类型的值，或换一种检查。",
    ),
    example: { criterion: { type: "count_min", path: "cases", min: 3 }, evidence: { cases: "none yet" } },
  },
  empty_value: {
    meaning: text("The key is there, but it is null, empty or blank.", "键存在，但值为 null、空或空白。"),
    fix: text("Send the real content under that key.", "请在该键下提供真实内容。"),
    example: { criterion: { type: "evidence_present", key: "changelog" }, evidence: { changelog: " " } },
  },
  value_mismatch: {
    meaning: text("The value is not the one asked for.", "值与要求的不一致。"),
    fix: text(
      "Compare `expected` with `actual`, fix the work, and check again.",
      "请对比 `expected` 与 `actual`，修正工作后重新检查。",
    ),
    example: {
      criterion: { type: "json_path", path: "status", equals: "ok" },
      evidence: { status: "failed" },
    },
  },
  hash_mismatch: {
    meaning: text("The content has another sha256.", "内容的 sha256 不一致。"),
    fix: text(
      "Send the very bytes that were hashed. For a binary file, send base64 and set `encoding`.",
      "请提供被计算摘要的原始字节。二进制文件请用 base64 发送并设置 `encoding`。",
    ),
    example: {
      criterion: {
        type: "hash_matches",
        path: "notes",
        sha256: "3bfc269594ef649228e9a74bab00f042efc91d5acc6fbee31a382e80d42388fe",
      },
      evidence: { notes: "v1\n" },
    },
  },
  count_too_low: {
    meaning: text("There are fewer than were asked for.", "数量少于要求。"),
    fix: text("Add the rest, and send them all.", "请补足数量后一并提交。"),
    example: { criterion: { type: "count_min", path: "cases", min: 3 }, evidence: { cases: [1, 2] } },
  },
  comparison_failed: {
    meaning: text("The number is outside the bound.", "数值不满足比较条件。"),
    fix: text("Fix the work, measure again, and check again.", "请修正工作、重新测量，再重新检查。"),
    example: {
      criterion: { type: "compare", path: "p95_ms", op: "lt", value: 200 },
      evidence: { p95_ms: 240 },
    },
  },
  exit_code_mismatch: {
    meaning: text("The command ended with another exit code.", "命令的退出码与要求的不同。"),
    fix: text(
      "Fix what the command reports, run it again, and check again.",
      "请修复命令报告的问题，再次运行后重新检查。",
    ),
    example: {
      criterion: { type: "exit_code", path: "build" },
      evidence: { build: { exit_code: 2, output: "error TS2304: Cannot find name 'x'." } },
    },
  },
  text_not_found: {
    meaning: text("The text is not there.", "没有找到这段文本。"),
    fix: text(
      "Add the text, or send the version that has it. Letter case counts.",
      "请加入这段文本，或提供含有它的版本。区分大小写。",
    ),
    example: {
      criterion: { type: "text_contains", path: "README.md", contains: "Install" },
      evidence: { "README.md": "# Usage" },
    },
  },
  negated_match: {
    meaning: text(
      "The check is negated, and what it rules out is so.",
      "此检查是否定式，而它要排除的情况成立。",
    ),
    fix: text(
      "Remove what the criterion rules out, and check again.",
      "请消除标准要排除的情况，再重新检查。",
    ),
    example: {
      criterion: { type: "json_path", path: "status", equals: "error", negate: true },
      evidence: { status: "error" },
    },
  },
  no_match: {
    meaning: text(
      "The JSONPath matches nothing, so there was nothing to judge.",
      "JSONPath 没有匹配项，无从判定。",
    ),
    fix: text(
      'Send at least one match. To require that there are none, use compare with "of": "count", "op": "eq" and "value": 0.',
      '请至少提供一个匹配项。若要求没有匹配项，请用 compare，并设 "of": "count"、"op": "eq"、"value": 0。',
    ),
    example: {
      criterion: { type: "json_path", path: "$.jobs[*].status", equals: "ok" },
      evidence: { jobs: [] },
    },
  },
} satisfies Record<string, ItemEntry>;
