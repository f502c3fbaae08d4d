import { documentKinds, gameScreens, tools } from "../app/registry";
import { buttonsOf, cardVerbs, me, questionSheets, remedies, shortcuts, take } from "../table";
import { CommanderVerbs, FigureVerbs, openImprovise } from "./ByHand";
import { inFight, isNor, STATS } from "./game";
import { openNewCharacter } from "./NewCharacter";
import { NorScreen } from "./NorScreen";
import { EnemyVerbs } from "./Opposition";
import { PayWithAp } from "./PayWithAp";
import { CHALLENGE } from "./Piles";
import {
  CarrySheet,
  ChallengeSheet,
  FormSheet,
  InterceptSheet,
  LayoutSheet,
  MulliganSheet,
  PileSheet,
  RerollSheet,
  TargetSheet,
} from "./sheets";
import "./party.css";
import "./scene.css";
import "./dock.css";
import "./new-character.css";
import "./piles.css";
import "./print.css";
import "./sizes.css";

gameScreens.nor = NorScreen;
documentKinds["nor.character-draft"] = { label: "New character", icon: "people", open: openNewCharacter, form: true };
documentKinds["nor.numbers-draft"] = { label: "Unsaved numbers", icon: "pencil", form: true };

questionSheets["nor.layout"] = LayoutSheet;
questionSheets["nor.carry"] = CarrySheet;
questionSheets["nor.form"] = FormSheet;
questionSheets["nor.mulligan"] = MulliganSheet;
questionSheets["nor.pile"] = PileSheet;
questionSheets["nor.intercept"] = InterceptSheet;
questionSheets["nor.reroll"] = RerollSheet;
for (const topic of ["nor.attack", "target:harm"]) questionSheets[topic] = TargetSheet;
for (const { stat } of STATS) questionSheets[CHALLENGE + stat] = ChallengeSheet;

cardVerbs.push(EnemyVerbs, FigureVerbs, CommanderVerbs);
remedies.push(PayWithAp);

tools.push({
  label: "Cast by hand",
  icon: "bolt",
  when: () => isNor() && Boolean(me.value),
  open: () => me.value && openImprovise(me.value.id),
});

shortcuts.push({
  key: "d",
  does: "Done with this phase",
  when: () => isNor() && inFight.value,
  run() {
    const [done] = buttonsOf("done", me.value?.id);
    if (done) take(done);
  },
});
