import type { Fact } from "../../../../core/engine/change/change.ts";
import { cut } from "../../../../core/lib/text.ts";
import { isNoted } from "../../../repository/markers/noted.ts";
import type { Gatherer } from "../gatherer.ts";
import { markersOf } from "../markers.ts";

const SHOWN_CHARACTERS = 160;

export const markers: Gatherer<"markers"> = {
  async gather(gathering): Promise<Fact<"markers">> {
    const { added, removed, unread } = await markersOf(gathering);
    return {
      added: added.flatMap(({ sort, text, file, line }) =>
        isNoted(sort) ? [] : { sort, file, line, text: cut(text, SHOWN_CHARACTERS) },
      ),
      removed: removed.flatMap(({ sort }) => (isNoted(sort) ? [] : sort)),
      unread,
    };
  },
};
