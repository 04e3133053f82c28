import { gitIdSchema } from "../../../core/signing/source.ts";
import type { NoBase } from "../../repository/git/base.ts";
import type { Repository } from "../../repository/git/repository.ts";
import { Failure } from "../../system/failure.ts";

/** A commit that git doesn't know here can be named only by its whole id. */
export function wholeId(option: string, ref: string, repository: Repository | NoBase): string {
  const id = gitIdSchema.safeParse(ref.toLowerCase()).data;
  if (id) return id;
  const advice =
    "noBase" in repository
      ? `Only a checkout can say what ${ref} is, and this folder is none. Verify in one`
      : `Git knows no commit called ${ref} here. Fetch it`;
  throw new Failure(`${advice}, or give ${option} its whole id.`);
}
