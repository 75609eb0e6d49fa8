// Made by build.js from `ezoc api --schema`.

/**
 * Each request and its reply. `any` holds the keys that every request may add, and the reply to bad input.
 */
export interface Routes {
  ask: {
    request: Ask;
    reply: AskAllReply;
  };
  chart: {
    request: Chart;
    reply: ChartReply;
  };
  reach: {
    request: Reach;
    reply: ReachReply;
  };
  check: {
    request: Check;
    reply: CheckReply;
  };
  why: {
    request: Why;
    reply: WhyReply;
  };
  threat: {
    request: Threat;
    reply: ThreatReply;
  };
  route: {
    request: Route;
    reply: RouteReply;
  };
  moves: {
    request: Reach;
    reply: MovesReply;
  };
  make: {
    request: Move1;
    reply: Made;
  };
  unmake: {
    request: Nothing;
    reply: Unmade;
  };
  zoc: {
    request: OfSide;
    reply: ZocReply;
  };
  supply: {
    request: Nothing;
    reply: SupplyReply;
  };
  rules: {
    request: Nothing;
    reply: RulesReply;
  };
  validate: {
    request: Nothing;
    reply: ValidateReply;
  };
  render: {
    request: Render;
    reply: Download;
  };
  "new-game": {
    request: NewFile;
    reply: Written;
  };
  act: {
    request: Action;
    reply: ActReply;
  };
  try: {
    request: Action;
    reply: ActReply;
  };
  show: {
    request: Nothing;
    reply: ShowReply;
  };
  log: {
    request: Nothing;
    reply: LogReply;
  };
  verify: {
    request: VerifyGame;
    reply: VerifyReply;
  };
  changes: {
    request: Upload;
    reply: ChangesReply;
  };
  files: {
    request: Nothing;
    reply: FilesReply;
  };
  upload: {
    request: Upload;
    reply: Written;
  };
  export: {
    request: Export;
    reply: Download;
  };
  "new-map": {
    request: NewMap;
    reply: Written;
  };
  copy: {
    request: NewFile;
    reply: Written;
  };
  edit: {
    /**
     * A change to a scenario file, or to its map's.
     */
    request:
      | {
          edit: "paint";
          brush: string;
          over: string[];
          erase: boolean;
          /**
           * A fortified line takes the place of one that faces the other way.
           */
          turn?: boolean;
        }
      | {
          edit: "name";
          hex: string;
          name: string;
        }
      | {
          edit: "unit";
          keys: {
            [k: string]: string;
          };
        }
      | {
          edit: "new-unit";
          keys: {
            [k: string]: string;
          };
        }
      | {
          edit: "remove-unit";
          id: string;
        }
      | {
          edit: "units";
          file: Upload;
        }
      | {
          edit: "sheet";
          file: Upload;
          /**
           * For headings that ezoc does not know, the `key` that each means.
           */
          headings?: {
            [k: string]: string;
          };
        }
      | {
          edit: "scan";
          file: string;
          /**
           * @minItems 6
           * @maxItems 6
           */
          fit: [number, number, number, number, number, number];
        }
      | {
          edit: "grid";
          file?: string | null;
          /**
           * @minItems 2
           * @maxItems 2
           */
          labels: [string, string];
        }
      | {
          edit: "trace";
          check: string[];
        }
      | {
          edit: "settings";
          values: {
            [k: string]: string;
          };
        }
      | {
          edit: "weather-table";
          rows: WeatherRow[];
        }
      | {
          edit: "figures";
          figures: TypedFigure[];
        }
      | {
          edit: "resize";
          layout: Layout;
        }
      | {
          edit: "renumber";
          layout: Layout;
        }
      | {
          edit: "undo";
        }
      | {
          edit: "redo";
        };
    reply: EditReply;
  };
  headings: {
    request: Upload;
    reply: HeadingsReply;
  };
  settings: {
    request: Nothing;
    reply: SettingsReply;
  };
  "find-grid": {
    request: FindScanGrid;
    reply: ScanGrid | null;
  };
  lesson: {
    request: AskPlayer;
    reply: Lesson;
  };
  "unit-list": {
    request: Nothing;
    reply: {
      [k: string]: string;
    }[];
  };
  "vassal-init": {
    request: Init;
    reply: SetUpReply;
  };
  "vassal-positions": {
    request: Nothing;
    reply: PositionsReply;
  };
  "vassal-log": {
    request: Verify;
    reply: DigestReply;
  };
  "vassal-audit": {
    request: Audit;
    reply: AuditReply;
  };
  "vassal-report": {
    request: Publish;
    reply: Download;
  };
  "vassal-extract": {
    request: Extract;
    reply: Written;
  };
  "vassal-prepare": {
    request: Prepare;
    reply: Progress;
  };
  "vassal-questions": {
    request: AskPlayer;
    reply: Questions;
  };
  "vassal-grounds": {
    request: AskGrounds;
    reply: GroundsReply | null;
  };
  "vassal-answers": {
    request: Answers;
    reply: Written;
  };
  "vassal-pictures": {
    request: Images;
    reply: {
      [k: string]: string;
    };
  };
  "vassal-share": {
    request: Nothing;
    reply: Download;
  };
  "vassal-join": {
    request: Join;
    reply: JoinReply;
  };
  counters: {
    request: SetCounter;
    reply: CountersReply;
  };
  images: {
    request: Images;
    reply: {
      [k: string]: string;
    };
  };
  "unit-keys": {
    request: OfUnit;
    reply: {
      [k: string]: string;
    };
  };
  grid: {
    request: Nothing;
    reply: GridReply;
  };
  view: {
    request: Nothing;
    reply: ViewReply;
  };
  art: {
    request: Art;
    reply: Marks;
  };
  any: {
    request: Context;
    reply: Error;
  };
}
/**
 * A unit and its circumstances, for [`Referee::ask`].
 */
export interface Ask {
  /**
   * Whose unit it is.
   */
  side: "axis" | "soviet";
  /**
   * The colour of its MA.
   */
  class: "foot" | "motorized" | "orange" | "green" | "armored-train" | "flotilla" | "rail-only" | "supply";
  /**
   * Its printed movement allowance.
   */
  ma: number;
  /**
   * Its traits.
   */
  traits?: (
    | "cavalry"
    | "hq"
    | "mountain"
    | "ski"
    | "yellow"
    | "armor"
    | "engineer"
    | "nkvd"
    | "guards"
    | "allied"
    | "no-zoc"
    | "artillery"
  )[];
  /**
   * Its markers.
   */
  status?: (
    | "emergency-supply"
    | "out-of-supply"
    | "overrun"
    | "activated"
    | "non-op"
    | "garrison"
    | "do-not-move"
    | "fuel-shortage"
    | "firing"
    | "untried"
  )[];
  /**
   * Dry by default.
   */
  weather?: ("dry" | "mud" | "frost" | "snow" | "arctic") | null;
  /**
   * Whether there is a Storm.
   */
  storm?: boolean;
  /**
   * Whether it stands under Axis air interdiction.
   */
  interdicted?: boolean;
  /**
   * By default the phase that the kind belongs to, else the side's movement phase.
   */
  phase?:
    | (
        | "axis-movement"
        | "soviet-reaction"
        | "axis-combat"
        | "axis-motorized"
        | "soviet-motorized"
        | "axis-reaction"
        | "soviet-combat"
        | "soviet-movement"
      )
    | null;
  /**
   * A built-in rule set's name, or a path; `chart` by default.
   */
  rules?: string | null;
}
/**
 * All ten kinds of move at a glance.
 */
export interface AskAllReply {
  /**
   * The answer for each kind.
   */
  kinds: {
    "armored-train"?: AskReply;
    flotilla?: AskReply;
    infiltration?: AskReply;
    motorized?: AskReply;
    "one-hex"?: AskReply;
    overrun?: AskReply;
    rail?: AskReply;
    reaction?: AskReply;
    regular?: AskReply;
    strategic?: AskReply;
  };
}
/**
 * Whether a unit may use one kind of move, and with how many MP.
 */
export interface AskReply {
  /**
   * The kind asked about.
   */
  kind:
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla";
  /**
   * The phase that the answer holds for.
   */
  phase:
    | "axis-movement"
    | "soviet-reaction"
    | "axis-combat"
    | "axis-motorized"
    | "soviet-motorized"
    | "axis-reaction"
    | "soviet-combat"
    | "soviet-movement";
  /**
   * Whether the move is open to the unit, taking conditions that need a map as met.
   */
  allowed: boolean;
  /**
   * Its MP, if the move is allowed.
   */
  allowance: number | null;
  /**
   * Every note that changed the allowance or decided the answer.
   */
  notes: number[];
  /**
   * Every reason that bars the unit from the kind.
   */
  refusals: Refusal[];
  /**
   * The allowance as a sum, in words.
   */
  sum: string | null;
  /**
   * How the kind treats enemy zones, in words.
   */
  zones: string[];
  /**
   * The conditions that need a map, in words.
   */
  conditions: string[];
  /**
   * The cells of the chart that were read, as `row.column`.
   */
  cells: string[];
  /**
   * What the answer rests on.
   */
  assumes: Assumption[];
}
/**
 * One reason why a move is not legal.
 */
export interface Refusal {
  /**
   * Its family.
   */
  code:
    | "wrong-phase"
    | "not-eligible"
    | "out-of-supply"
    | "weather"
    | "not-adjacent"
    | "enemy-occupied"
    | "terrain"
    | "off-route"
    | "zoc-start"
    | "zoc-entry"
    | "zoc-stop"
    | "zoc-to-zoc"
    | "allowance"
    | "odds";
  /**
   * Its exact cause, such as `cannot-turn-off`. Later releases may add more.
   */
  reason: string;
  /**
   * The hex that the refused step enters, or where a move that cannot start stands.
   */
  at: string | null;
  /**
   * The hex that the refused step leaves.
   */
  from: string | null;
  /**
   * The chart's notes that decide it.
   */
  notes: number[];
  /**
   * The moving units that it binds; empty when it binds the stack as a whole.
   */
  units: string[];
  /**
   * The units that stand in the way.
   */
  by: string[];
  /**
   * What the step costs, when MP are lacking.
   */
  needed: number | null;
  /**
   * What the unit has left, when MP are lacking.
   */
  left: number | null;
  /**
   * The key of the rule set's figure behind it, if there is one.
   */
  rule: string | null;
  /**
   * Where the rule comes from.
   */
  origin: "chart" | "series" | "reading" | "stand-in" | "card" | "house";
  /**
   * All of the above in a sentence.
   */
  text: string;
}
/**
 * Something that an answer takes as given.
 */
export interface Assumption {
  /**
   * Its sort.
   */
  basis: "stand-in" | "reading" | "errata" | "unpainted" | "guessed" | "traced" | "unknown" | "edition" | "traits";
  /**
   * The rule keys, hexes or units concerned.
   */
  items: string[];
  /**
   * One sentence.
   */
  text: string;
}
/**
 * Which chart, and which part of it, for [`Referee::chart`].
 */
export interface Chart {
  /**
   * One row, by its kind of move or `zoc`, with its notes.
   */
  row?: string | null;
  /**
   * One note.
   */
  note?: number | null;
  /**
   * A built-in rule set's name, or a path; `chart` by default.
   */
  rules?: string | null;
}
/**
 * The Effects on Movement Chart under some rules.
 */
export interface ChartReply {
  /**
   * The cells, such as `Y4`, by row and column.
   */
  cells: {
    [k: string]: {
      [k: string]: string;
    };
  };
  /**
   * The notes, by number.
   */
  notes: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: string;
  };
  /**
   * The origin of each cell that is not as printed, by `row.column`.
   */
  changed: {
    [k: string]: "chart" | "series" | "reading" | "stand-in" | "card" | "house";
  };
}
/**
 * Who moves, for [`Board::reach`].
 */
export interface Reach {
  /**
   * The units that move together.
   */
  units?: string[];
  /**
   * By default, every kind open to them.
   */
  kind?:
    | (
        | "regular"
        | "motorized"
        | "reaction"
        | "infiltration"
        | "one-hex"
        | "overrun"
        | "strategic"
        | "rail"
        | "armored-train"
        | "flotilla"
      )
    | null;
}
/**
 * Where a unit or a stack can go.
 */
export interface ReachReply {
  /**
   * Each hex reached, the start left out. For an overrun, each target.
   */
  hexes: {
    [k: string]: Way;
  };
  /**
   * Each kind of move that was tried.
   */
  kinds: KindReach[];
  /**
   * Why no hex is reached, if none is.
   */
  refusals: Refusal[];
  /**
   * What the answer rests on.
   */
  assumes: Assumption[];
}
/**
 * The best way to a hex: by the plainest kind of move that gets there, at its lowest cost.
 */
export interface Way {
  /**
   * In MP; for a stack, the highest.
   */
  cost: number;
  /**
   * One path at that cost, without the start hex.
   */
  path: string[];
  /**
   * Its kind of move.
   */
  kind:
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla";
  /**
   * The other kinds that get there.
   */
  also: (
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla"
  )[];
}
/**
 * What one kind of move offers.
 */
export interface KindReach {
  /**
   * The kind.
   */
  kind:
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla";
  /**
   * Each unit's MP; empty if the kind is barred.
   */
  allowances: Entitlement[];
  /**
   * How many hexes it reaches.
   */
  count: number;
  /**
   * Why it reaches none.
   */
  refusals: Refusal[];
}
/**
 * One unit's MP for one kind of move.
 */
export interface Entitlement {
  /**
   * The unit's id.
   */
  unit: string;
  /**
   * Its MP.
   */
  allowance: number;
  /**
   * The chart's notes that went into them.
   */
  notes: number[];
  /**
   * The sum, in words.
   */
  sum: string;
}
/**
 * A move, for [`Board::check`].
 */
export interface Check {
  /**
   * The units that move together.
   */
  units?: string[];
  /**
   * The hexes entered, without the start. An overrun's path ends in its target.
   */
  path?: string[];
  /**
   * By default, whichever kind makes the move legal, or else comes nearest.
   */
  kind?:
    | (
        | "regular"
        | "motorized"
        | "reaction"
        | "infiltration"
        | "one-hex"
        | "overrun"
        | "strategic"
        | "rail"
        | "armored-train"
        | "flotilla"
      )
    | null;
}
/**
 * The ruling on a move.
 */
export interface CheckReply {
  /**
   * Whether the move is legal.
   */
  legal: boolean;
  /**
   * The kind asked for, or found, or nearest to legal.
   */
  kind:
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla";
  /**
   * What a legal move costs; for a stack, the highest cost.
   */
  cost: number | null;
  /**
   * The path, in the map's own labels.
   */
  path: string[];
  /**
   * Every reason that bars the units from the kind; failing those, every reason at the first step refused.
   */
  refusals: Refusal[];
  /**
   * What each unit pays, hex by hex.
   */
  bills: Bill[];
  /**
   * The odds of a legal overrun.
   */
  chances: Chances | null;
  /**
   * What is legal but worth knowing, such as overstacking.
   */
  warnings: string[];
  /**
   * What the answer rests on.
   */
  assumes: Assumption[];
}
/**
 * What one unit pays for a path.
 */
export interface Bill {
  /**
   * The unit's id.
   */
  unit: string;
  /**
   * Its MP.
   */
  allowance: number;
  /**
   * The chart's notes that went into them.
   */
  notes: number[];
  /**
   * The sum, in words.
   */
  sum: string;
  /**
   * Its steps, up to the first that is refused.
   */
  steps: BillStep[];
}
/**
 * What one step costs.
 */
export interface BillStep {
  /**
   * The hex entered.
   */
  hex: string;
  /**
   * The MP spent on the move so far.
   */
  total: number;
  /**
   * What they are spent on in this step.
   */
  charges: Charge[];
  /**
   * The charges in words, with their origins.
   */
  text: string;
}
/**
 * One line of a step's cost.
 */
export interface Charge {
  /**
   * A row of the terrain table, or a word such as `zone` or `turn-off`.
   */
  item: string;
  /**
   * How many MP.
   */
  cost: number;
  /**
   * Whether they are taken off the step's cost.
   */
  saving: boolean;
  /**
   * Where the figure comes from.
   */
  origin: "chart" | "series" | "reading" | "stand-in" | "card" | "house";
}
/**
 * An overrun's odds, before the die is rolled.
 */
export interface Chances {
  /**
   * The stack's attack.
   */
  attack: number;
  /**
   * The target's defense.
   */
  defense: number;
  /**
   * What is added to the die.
   */
  modifier: number;
  /**
   * The result of rolling 1, 2, … 10, such as `S0/1`.
   */
  results: string[];
  /**
   * The chance of success, in percent.
   */
  success: number;
  /**
   * The same in a sentence.
   */
  text: string;
  /**
   * The odds and each modifier in words, to look the result up on the player's own card.
   */
  "for-card": string[];
  /**
   * Whether the player should be asked for the result: the table is a stand-in, and they have not chosen it.
   */
  "needs-result": boolean;
  /**
   * Whether some defenders are untried. The figures then count only the others.
   */
  untried: boolean;
}
/**
 * Who wants to go where, for [`Board::why`].
 */
export interface Why {
  /**
   * The units that move together.
   */
  units?: string[];
  /**
   * The destination, or an overrun's target.
   */
  hex?: string;
  /**
   * By default, any kind of move.
   */
  kind?:
    | (
        | "regular"
        | "motorized"
        | "reaction"
        | "infiltration"
        | "one-hex"
        | "overrun"
        | "strategic"
        | "rail"
        | "armored-train"
        | "flotilla"
      )
    | null;
}
/**
 * The way to a hex, or why there is none.
 */
export interface WhyReply {
  /**
   * Whether some legal move ends there.
   */
  reachable: boolean;
  /**
   * The kind of move that gets there, or that the explanation is about.
   */
  kind:
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla";
  /**
   * The cost of the way there.
   */
  cost: number | null;
  /**
   * The way there; failing that, the way that the refusals are about.
   */
  path: string[];
  /**
   * What is in the way.
   */
  refusals: Refusal[];
  /**
   * The cheapest way that only lacks MP.
   */
  detour: Detour | null;
  /**
   * What else would do it.
   */
  alternatives: Alternative[];
  /**
   * What each unit pays along a legal way.
   */
  bills: Bill[];
  /**
   * The verdict, the detour and the alternatives, a sentence each.
   */
  summary: string[];
  /**
   * What the answer rests on.
   */
  assumes: Assumption[];
}
/**
 * A way that breaks no rule, but costs more than the units have.
 */
export interface Detour {
  /**
   * The hexes entered.
   */
  path: string[];
  /**
   * What it costs.
   */
  cost: number;
  /**
   * How many MP are lacking.
   */
  short: number;
}
/**
 * Another kind of move, or another phase, that gets there.
 */
export interface Alternative {
  /**
   * The kind of move.
   */
  kind:
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla";
  /**
   * The phase.
   */
  phase:
    | "axis-movement"
    | "soviet-reaction"
    | "axis-combat"
    | "axis-motorized"
    | "soviet-motorized"
    | "axis-reaction"
    | "soviet-combat"
    | "soviet-movement";
  /**
   * Whether that is the next turn's, as this turn's is past.
   */
  "next-turn": boolean;
  /**
   * What it costs.
   */
  cost: number;
  /**
   * The hexes entered.
   */
  path: string[];
}
/**
 * Whose threat, and over what time, for [`Board::threat`].
 */
export interface Threat {
  /**
   * By default, the side whose phase it is.
   */
  side?: ("axis" | "soviet") | null;
  /**
   * By default the board's phase if the side moves in it, or else the side's movement phase.
   */
  phase?:
    | (
        | "axis-movement"
        | "soviet-reaction"
        | "axis-combat"
        | "axis-motorized"
        | "soviet-motorized"
        | "axis-reaction"
        | "soviet-combat"
        | "soviet-movement"
      )
    | null;
  /**
   * Over the side's whole next turn: its two phases, one after the other.
   */
  turn?: boolean;
  /**
   * Only this hex, with how each unit gets there and who can overrun it.
   */
  hex?: string | null;
  /**
   * Only these kinds of move; by default all.
   */
  kinds?: (
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla"
  )[];
}
/**
 * Where a side can go, by any kind of move but overrun.
 */
export interface ThreatReply {
  /**
   * The side.
   */
  side: "axis" | "soviet";
  /**
   * The phases counted, in order.
   */
  phases: (
    | "axis-movement"
    | "soviet-reaction"
    | "axis-combat"
    | "axis-motorized"
    | "soviet-motorized"
    | "axis-reaction"
    | "soviet-combat"
    | "soviet-movement"
  )[];
  /**
   * The weather taken for them. In a game they may lie in the next turn.
   */
  weather: "dry" | "mud" | "frost" | "snow" | "arctic";
  /**
   * Whether they lie in a turn whose weather is still to be rolled, so that this turn's stands in.
   */
  "weather-unknown": boolean;
  /**
   * Whether they lie after the last turn.
   */
  "too-late": boolean;
  /**
   * Each hex reached. A unit does not count for the hex where it stands.
   */
  hexes: {
    [k: string]: Threatened;
  };
  /**
   * If one hex was asked about, each way there and each stack that can overrun it.
   */
  approaches: Approach[];
  /**
   * What the answer rests on.
   */
  assumes: Assumption[];
}
export interface Threatened {
  units: string[];
}
/**
 * How a unit gets to a hex, or a stack overruns it.
 */
export interface Approach {
  /**
   * The unit or the stack.
   */
  units: string[];
  /**
   * The first phase in which it can.
   */
  phase:
    | "axis-movement"
    | "soviet-reaction"
    | "axis-combat"
    | "axis-motorized"
    | "soviet-motorized"
    | "axis-reaction"
    | "soviet-combat"
    | "soviet-movement";
  /**
   * Where it starts that phase.
   */
  from: string;
  /**
   * The kind of move.
   */
  kind:
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla";
  /**
   * Its cost.
   */
  cost: number;
  /**
   * The hexes entered.
   */
  path: string[];
  /**
   * The move of the phase before, if that is what takes it to `from`.
   */
  before: FirstMove | null;
}
/**
 * The first of a turn's two moves.
 */
export interface FirstMove {
  /**
   * Where the unit or the stack stands.
   */
  from: string;
  /**
   * The kind of move.
   */
  kind:
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla";
  /**
   * Its cost.
   */
  cost: number;
  /**
   * The hexes entered.
   */
  path: string[];
}
/**
 * Who goes where, for [`Board::route`].
 */
export interface Route {
  /**
   * The unit.
   */
  unit?: string;
  /**
   * Its destination.
   */
  hex?: string;
  /**
   * The weather of this turn and of each after it; the last stays. By default, what the scenario
   * fixes for each turn, or else the weather of the turn before.
   *
   * Items: This interface was referenced by `undefined`'s JSON-Schema definition
   * via the `patternProperty` "^\d+$".
   */
  weather?: ("dry" | "mud" | "frost" | "snow" | "arctic")[];
  /**
   * Only these kinds of move; by default all but overrun.
   */
  kinds?: (
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla"
  )[];
}
/**
 * The quickest way to a hex.
 */
export interface RouteReply {
  /**
   * Whether there is one.
   */
  reachable: boolean;
  /**
   * The turn in which the unit arrives, counting the present one as 1.
   */
  turns: number | null;
  /**
   * Its moves. In a phase that has none, it waits.
   */
  legs: Leg[];
  /**
   * The verdict, in a sentence.
   */
  summary: string;
  /**
   * What the answer rests on.
   */
  assumes: Assumption[];
}
/**
 * One phase's move on a route.
 */
export interface Leg {
  /**
   * Its turn, counting the present one as 1.
   */
  turn: number;
  /**
   * Its phase.
   */
  phase:
    | "axis-movement"
    | "soviet-reaction"
    | "axis-combat"
    | "axis-motorized"
    | "soviet-motorized"
    | "axis-reaction"
    | "soviet-combat"
    | "soviet-movement";
  /**
   * The weather then.
   */
  weather: "dry" | "mud" | "frost" | "snow" | "arctic";
  /**
   * Whether there is a Storm.
   */
  storm: boolean;
  /**
   * Whether mud lingers in the woods.
   */
  "lingering-mud": boolean;
  /**
   * Where it starts.
   */
  from: string;
  /**
   * The kind of move.
   */
  kind:
    | "regular"
    | "motorized"
    | "reaction"
    | "infiltration"
    | "one-hex"
    | "overrun"
    | "strategic"
    | "rail"
    | "armored-train"
    | "flotilla";
  /**
   * Its cost.
   */
  cost: number;
  /**
   * The hexes entered.
   */
  path: string[];
  /**
   * The same in a line.
   */
  text: string;
}
/**
 * The moves that can be made now.
 */
export interface MovesReply {
  /**
   * The cheapest way to each hex by each kind of move.
   */
  moves: Move[];
}
/**
 * A legal move, from [`Board::moves`], to [`make`](Board::make) or to turn into an [`Action`](crate::Action).
 */
export interface Move {
  /**
   * The units that move together.
   */
  units: string[];
  /**
   * Its kind; if that is left out, the first that makes it legal.
   */
  kind:
    | (
        | "regular"
        | "motorized"
        | "reaction"
        | "infiltration"
        | "one-hex"
        | "overrun"
        | "strategic"
        | "rail"
        | "armored-train"
        | "flotilla"
      )
    | null;
  /**
   * The hexes entered. An overrun's path ends in its target.
   */
  path: string[];
  /**
   * What it costs, earlier legs included.
   */
  cost: number;
  /**
   * The die, from 1 to 10, that decides an overrun. Looking ahead, it is 5 by default.
   */
  die: number | null;
}
/**
 * A legal move, from [`Board::moves`], to [`make`](Board::make) or to turn into an [`Action`](crate::Action).
 */
export interface Move1 {
  /**
   * The units that move together.
   */
  units?: string[];
  /**
   * Its kind; if that is left out, the first that makes it legal.
   */
  kind?:
    | (
        | "regular"
        | "motorized"
        | "reaction"
        | "infiltration"
        | "one-hex"
        | "overrun"
        | "strategic"
        | "rail"
        | "armored-train"
        | "flotilla"
      )
    | null;
  /**
   * The hexes entered. An overrun's path ends in its target.
   */
  path?: string[];
  /**
   * What it costs, earlier legs included.
   */
  cost?: number;
  /**
   * The die, from 1 to 10, that decides an overrun. Looking ahead, it is 5 by default.
   */
  die?: number | null;
}
/**
 * What came of [`Board::make`].
 */
export interface Made {
  /**
   * False if the move is not legal, and then nothing has changed.
   */
  done: boolean;
  /**
   * Why it is not.
   */
  refusals: Refusal[];
}
/**
 * A request with no keys of its own.
 */
export interface Nothing {}
/**
 * What came of unmaking a move.
 */
export interface Unmade {
  /**
   * False if there was none to unmake.
   */
  done: boolean;
}
/**
 * A request about one side.
 */
export interface OfSide {
  /**
   * The side whose phase it is, by default.
   */
  side?: ("axis" | "soviet") | null;
}
/**
 * One side's zones of control.
 */
export interface ZocReply {
  /**
   * The hexes in a zone, in the map's order.
   */
  hexes: string[];
  /**
   * The units that project into each.
   */
  units: {
    [k: string]: string[];
  };
  /**
   * What the answer rests on.
   */
  assumes?: Assumption[];
}
/**
 * Who can trace supply now.
 */
export interface SupplyReply {
  /**
   * Each unit on the map, by id.
   */
  units: {
    [k: string]: Supply;
  };
  /**
   * For a VASSAL save or log, the markers that do not go with the lines.
   */
  markers?: SupplyCheck | null;
  /**
   * What the answer rests on.
   */
  assumes?: Assumption[];
}
/**
 * One unit's supply.
 */
export interface Supply {
  /**
   * Whether it can trace to a source now. Trains, flotillas, trucks and a citadel's units always can.
   */
  traced: boolean;
  /**
   * False if its side has no source, which leaves its markers to the players.
   */
  judged: boolean;
  /**
   * The hexes that its line enters overland, by road and by rail; if it is cut, the line that it would have.
   *
   * @minItems 3
   * @maxItems 3
   */
  line: [string[], string[], string[]] | null;
  /**
   * The hexes where the enemy cuts that line.
   */
  "cut-at": string[];
  /**
   * The enemy units that cut it.
   */
  "cut-by": string[];
  /**
   * The marsh, swamp or muddy woods without which a longer first leg would have served.
   */
  "shortened-by": string[];
  /**
   * The same in words.
   */
  text: string;
}
/**
 * Every unit's supply at one moment, against its marker.
 */
export interface SupplyCheck {
  /**
   * The log's step after which it is made; `None` for a position as it stands.
   */
  step: number | null;
  /**
   * How many units were traced.
   */
  traced: number;
  /**
   * Those whose marker is missing, or should be gone.
   */
  slips: SupplySlip[];
  /**
   * The count in a sentence.
   */
  summary: string;
  /**
   * What was left out, and what the lines rest on.
   */
  remarks: string[];
}
/**
 * A unit whose supply marker does not go with its line.
 */
export interface SupplySlip {
  /**
   * Its id.
   */
  unit: string;
  /**
   * Its hex.
   */
  hex: string;
  /**
   * True if it has no line and no marker; false if it has both.
   */
  missing: boolean;
  /**
   * Its line, or where that is cut.
   */
  supply: Supply;
  /**
   * The same in words.
   */
  text: string;
}
/**
 * The rules in force.
 */
export interface RulesReply {
  /**
   * The rule set's name or path.
   */
  name: string;
  /**
   * Every figure.
   */
  figures: Figure[];
  /**
   * The keys of the figures that are ezoc's own, not the publisher's.
   */
  "stand-ins": string[];
}
/**
 * One figure of a rule set.
 */
export interface Figure {
  /**
   * Its key in a rule set file, with dots between the parts.
   */
  key: string;
  /**
   * Its value, as a rule set spells it.
   */
  value: string;
  /**
   * Where it comes from.
   */
  origin: "chart" | "series" | "reading" | "stand-in" | "card" | "house";
}
/**
 * What is wrong with a file, if anything.
 */
export interface ValidateReply {
  /**
   * Whether the file can be used.
   */
  valid: boolean;
  /**
   * What keeps it from being used.
   */
  errors: Problem[];
  /**
   * What looks like a slip.
   */
  warnings: Problem[];
}
/**
 * One thing wrong with an input.
 */
export interface Problem {
  /**
   * Whether the input can still be used.
   */
  severity: "error" | "warning";
  /**
   * The cause.
   */
  text: string;
  /**
   * What to try instead.
   */
  hint: string | null;
  /**
   * The file at fault.
   */
  file: string | null;
  /**
   * Its line, or a spreadsheet's row, from 1.
   */
  line: number | null;
  /**
   * Its column, from 1.
   */
  column: number | null;
  /**
   * The hex concerned.
   */
  hex: string | null;
}
/**
 * What to draw, for [`Board::render`]. By default, the whole position.
 */
export interface Render {
  /**
   * The sides whose zones are shown.
   */
  zones?: ("axis" | "soviet")[];
  /**
   * Whether supply lines are shown, and where they are cut.
   */
  supply?: boolean;
  /**
   * A reach to light up.
   */
  reach?: Reach | null;
  /**
   * A path to draw, with its costs and what stops it.
   */
  check?: Check | null;
  /**
   * The way to a hex, or what is in the way.
   */
  why?: Why | null;
  /**
   * A side's threat, as a heat map.
   */
  threat?: Threat | null;
  /**
   * A route over several turns.
   */
  route?: Route | null;
  /**
   * A hex or a unit to centre on. By default the picture is cropped to what is lit or drawn.
   */
  around?: string | null;
  /**
   * How many hexes to show on each side of the centre (10) or of the action (2).
   */
  radius?: number | null;
}
/**
 * A file for the user to keep.
 */
export interface Download {
  /**
   * A name to save it under.
   */
  name: string;
  /**
   * Its bytes, in base 64.
   */
  data: string;
}
/**
 * A file to make from the request's scenario.
 */
export interface NewFile {
  /**
   * Its path; by default a free name in the folder. It is never overwritten.
   */
  file?: string | null;
}
/**
 * The files that a command wrote.
 */
export interface Written {
  /**
   * Their paths.
   */
  files: string[];
}
/**
 * Something that a player does, for [`Game::act`](crate::Game::act).
 */
export interface Action {
  /**
   * An action. In JSON, `do` names it and its fields stand beside.
   */
  action:
    | {
        do: "move";
        units: string[];
        path: string[];
        kind?:
          | (
              | "regular"
              | "motorized"
              | "reaction"
              | "infiltration"
              | "one-hex"
              | "overrun"
              | "strategic"
              | "rail"
              | "armored-train"
              | "flotilla"
            )
          | null;
        /**
         * The player's own die for an overrun.
         */
        die?: number | null;
        /**
         * An overrun's result from the player's own card, such as `S0/1`.
         */
        result?: string | null;
        /**
         * The units that take an overrun's losses first.
         */
        losses?: string[];
        /**
         * An overrun goes no further than to turn its untried defenders up, unless that makes it fail.
         */
        "turn-up"?: boolean;
      }
    | {
        do: "retreat";
        units?: string[];
        path: string[];
      }
    | {
        do: "advance";
        units: string[];
        path: string[];
      }
    | {
        do: "lose";
        units: string[];
        steps?: number | null;
      }
    | {
        do: "activate";
        units: string[];
      }
    | {
        do: "mark";
        marker: string;
        at: string[];
        remove?: boolean;
      }
    | {
        do: "interdict";
        hex: string;
        level: number;
      }
    | {
        do: "status";
        units: string[];
        status:
          | "emergency-supply"
          | "out-of-supply"
          | "overrun"
          | "activated"
          | "non-op"
          | "garrison"
          | "do-not-move"
          | "fuel-shortage"
          | "firing"
          | "untried";
        remove?: boolean;
      }
    | {
        do: "place";
        units: string[];
        hex?: string | null;
      }
    | {
        do: "weather";
        /**
         * This interface was referenced by `undefined`'s JSON-Schema definition
         * via the `patternProperty` "^\d+$".
         */
        weather: "dry" | "mud" | "frost" | "snow" | "arctic";
        storm?: boolean;
        now?: boolean;
      }
    | {
        do: "next";
      }
    | {
        do: "undo";
      }
    | {
        do: "restore";
        units: string[];
        steps?: number | null;
        hex?: string | null;
      }
    | {
        do: "join";
        keys: {
          [k: string]: string;
        };
      }
    | {
        do: "counter";
        unit: string;
        keys: {
          [k: string]: string;
        };
      }
    | {
        do: "spend";
        unit: string;
      }
    | {
        do: "paint";
        brush: string;
        over: string[];
        erase?: boolean;
      }
    | {
        do: "map";
        text: string;
      }
    | {
        do: "figures";
        figures: TypedFigure[];
      }
    | {
        do: "roll";
        die?: number | null;
        note?: string;
      }
    | {
        do: "note";
        text: string;
      };
  /**
   * The players' reason for overriding a rule that would refuse the action.
   */
  reason?: string | null;
}
/**
 * One figure of a rule set.
 */
export interface TypedFigure {
  /**
   * With dots between its parts: `terrain.woods.dry`.
   */
  key: string;
  value: string;
  /**
   * The player's card, by default.
   */
  origin?: ("chart" | "series" | "reading" | "stand-in" | "card" | "house") | null;
}
/**
 * What came of an action.
 */
export interface ActReply {
  /**
   * Whether it was carried out and recorded.
   */
  legal: boolean;
  /**
   * Its number in the record.
   */
  action: number | null;
  /**
   * Whether the players overrode a rule for it.
   */
  forced: boolean;
  /**
   * A move's kind.
   */
  kind:
    | (
        | "regular"
        | "motorized"
        | "reaction"
        | "infiltration"
        | "one-hex"
        | "overrun"
        | "strategic"
        | "rail"
        | "armored-train"
        | "flotilla"
      )
    | null;
  /**
   * A move's cost, earlier legs included.
   */
  cost: number | null;
  /**
   * A move's path.
   */
  path: string[];
  /**
   * Why it was refused, or what was overridden.
   */
  refusals: Refusal[];
  /**
   * What each unit paid for a move.
   */
  bills: Bill[];
  /**
   * An overrun's odds.
   */
  chances: Chances | null;
  /**
   * What happened, a sentence at a time.
   */
  account: string[];
  /**
   * What is legal but worth knowing.
   */
  warnings: string[];
  /**
   * What the ruling rests on.
   */
  assumes: Assumption[];
}
/**
 * Where a game stands.
 */
export interface ShowReply {
  /**
   * The turn.
   */
  turn: number;
  /**
   * The scenario's last turn.
   */
  "last-turn": number | null;
  /**
   * The phase.
   */
  phase:
    | "axis-movement"
    | "soviet-reaction"
    | "axis-combat"
    | "axis-motorized"
    | "soviet-motorized"
    | "axis-reaction"
    | "soviet-combat"
    | "soviet-movement";
  /**
   * The turn's weather.
   */
  weather: "dry" | "mud" | "frost" | "snow" | "arctic";
  /**
   * Whether there is a Storm.
   */
  storm: boolean;
  /**
   * Whether mud lingers in the woods.
   */
  "lingering-mud": boolean;
  /**
   * How many actions the record holds.
   */
  actions: number;
  /**
   * Whether an undo would take back an action whose die has been seen.
   */
  "undo-past-roll": boolean;
  /**
   * What is awaited.
   */
  awaiting: "moves" | "retreat" | "combat" | "nothing";
  /**
   * The same in words, with whatever must be seen to before the phase can end.
   */
  awaited: string[];
  /**
   * The legal paths of each unit that must retreat.
   */
  retreats: {
    [k: string]: string[][];
  };
  /**
   * The hexes under a declared attack.
   */
  defenders: string[];
  /**
   * The level of each air interdiction marker, by hex.
   */
  interdiction: {
    [k: string]: number;
  };
  /**
   * The rail capacity left this turn, for each side that has a limit.
   */
  rail: {
    axis?: number;
    soviet?: number;
  };
  /**
   * The units on the map.
   */
  units: GameUnit[];
  /**
   * The ids of the units that are eliminated or yet to arrive.
   */
  "off-map": string[];
  /**
   * The hexes of track that the Axis may still convert this turn, if the scenario sets a limit.
   */
  conversion: number | null;
}
/**
 * A unit in a game.
 */
export interface GameUnit {
  /**
   * What commands call it.
   */
  id: string;
  /**
   * Its full name.
   */
  name: string | null;
  /**
   * Whose it is.
   */
  side: "axis" | "soviet";
  /**
   * The colour of its MA.
   */
  class: "foot" | "motorized" | "orange" | "green" | "armored-train" | "flotilla" | "rail-only" | "supply";
  /**
   * Where it is; `None` off the map.
   */
  hex: string | null;
  /**
   * Its movement allowance.
   */
  ma: number;
  /**
   * Its attack strength.
   */
  attack: number;
  /**
   * Its defense strength.
   */
  defense: number;
  /**
   * Its stacking points.
   */
  stacking: number;
  /**
   * The steps that it has left.
   */
  steps: number;
  /**
   * Its traits.
   */
  traits: (
    | "cavalry"
    | "hq"
    | "mountain"
    | "ski"
    | "yellow"
    | "armor"
    | "engineer"
    | "nkvd"
    | "guards"
    | "allied"
    | "no-zoc"
    | "artillery"
  )[];
  /**
   * Its markers.
   */
  status: (
    | "emergency-supply"
    | "out-of-supply"
    | "overrun"
    | "activated"
    | "non-op"
    | "garrison"
    | "do-not-move"
    | "fuel-shortage"
    | "firing"
    | "untried"
  )[];
  /**
   * The division or corps that it is part of.
   */
  formation: string | null;
  /**
   * The MP that it has spent in this phase, if it has moved.
   */
  spent: number | null;
  /**
   * Whether it can still take a step in this phase.
   */
  "can-move": boolean;
}
/**
 * Every action of a game.
 */
export interface LogReply {
  /**
   * In order, undos included.
   */
  actions: LogEntry[];
}
/**
 * One action of a game.
 */
export interface LogEntry {
  /**
   * Its number, from 1.
   */
  action: number;
  /**
   * What happened, a sentence at a time.
   */
  account: string[];
  /**
   * Whether it was later taken back.
   */
  undone: boolean;
  /**
   * Whether the players overrode a rule for it.
   */
  forced: boolean;
  /**
   * The turn in which it was done.
   */
  turn: number;
  /**
   * The phase in which it was done.
   */
  phase:
    | "axis-movement"
    | "soviet-reaction"
    | "axis-combat"
    | "axis-motorized"
    | "soviet-motorized"
    | "axis-reaction"
    | "soviet-combat"
    | "soviet-movement";
  /**
   * Where its units started, and then the hexes that it sent them through.
   */
  trail: string[];
  /**
   * The other hexes that it is about.
   */
  hexes: string[];
}
/**
 * A request about a game, the copy sent before it, and who sent it.
 */
export interface VerifyGame {
  /**
   * The path of the copy sent last time.
   */
  since?: string | null;
  /**
   * By default, the side that did not act last in that copy.
   */
  sender?: ("axis" | "soviet") | null;
  /**
   * That copy itself, in place of its path. It is not kept.
   */
  earlier?: Upload | null;
}
/**
 * A file to keep in the folder, under its own name. If that is taken by another file, a number is added. One that
 * is there already is not kept twice.
 */
export interface Upload {
  /**
   * Its name.
   */
  name?: string;
  /**
   * Its bytes, in base 64.
   */
  data?: string;
}
/**
 * Whether a record can be trusted.
 */
export interface VerifyReply {
  /**
   * Whether every action is legal, and the earlier copy, if one was given, is unchanged.
   */
  legal: boolean;
  /**
   * How many actions passed.
   */
  actions: number;
  /**
   * The number of the first action that did not.
   */
  illegal: number | null;
  /**
   * What is wrong, a sentence at a time.
   */
  faults: string[];
  /**
   * The actions for which the players overrode a rule.
   */
  forced: LogEntry[];
  /**
   * The actions that were taken back after their die was seen.
   */
  "undone-rolls": LogEntry[];
  /**
   * Whether the earlier copy is still the start of this one, with none of its actions taken back.
   */
  unchanged: boolean | null;
  /**
   * What is odd about the file.
   */
  warnings: Problem[];
  /**
   * The actions of the earlier copy that have since been taken back.
   */
  "taken-back": LogEntry[];
  /**
   * The side that is taken to have made every action since the earlier copy.
   */
  sender: ("axis" | "soviet") | null;
  /**
   * What the sender did to the other side, outside a declared combat or an overrun. With no earlier copy,
   * what was done to the side whose phase it was not.
   */
  "to-other-side": LogEntry[];
  /**
   * The other replacements, markers and changes to the set-up, since the earlier copy if there is one.
   */
  changes: LogEntry[];
  /**
   * Likewise, the other retreats that go through an enemy zone, are long, or follow an advance.
   */
  retreats: LogEntry[];
}
/**
 * What a file would change in a game.
 */
export interface ChangesReply {
  /**
   * The action that makes the change, for [`Game::act`].
   */
  action: Action1;
  /**
   * What was passed over in the file, or looked like a slip.
   */
  warnings: Problem[];
}
/**
 * Something that a player does, for [`Game::act`](crate::Game::act).
 */
export interface Action1 {
  /**
   * An action. In JSON, `do` names it and its fields stand beside.
   */
  action:
    | {
        do: "move";
        units: string[];
        path: string[];
        kind?:
          | (
              | "regular"
              | "motorized"
              | "reaction"
              | "infiltration"
              | "one-hex"
              | "overrun"
              | "strategic"
              | "rail"
              | "armored-train"
              | "flotilla"
            )
          | null;
        /**
         * The player's own die for an overrun.
         */
        die?: number | null;
        /**
         * An overrun's result from the player's own card, such as `S0/1`.
         */
        result?: string | null;
        /**
         * The units that take an overrun's losses first.
         */
        losses?: string[];
        /**
         * An overrun goes no further than to turn its untried defenders up, unless that makes it fail.
         */
        "turn-up"?: boolean;
      }
    | {
        do: "retreat";
        units: string[];
        path: string[];
      }
    | {
        do: "advance";
        units: string[];
        path: string[];
      }
    | {
        do: "lose";
        units: string[];
        steps?: number | null;
      }
    | {
        do: "activate";
        units: string[];
      }
    | {
        do: "mark";
        marker: string;
        at: string[];
        remove?: boolean;
      }
    | {
        do: "interdict";
        hex: string;
        level: number;
      }
    | {
        do: "status";
        units: string[];
        status:
          | "emergency-supply"
          | "out-of-supply"
          | "overrun"
          | "activated"
          | "non-op"
          | "garrison"
          | "do-not-move"
          | "fuel-shortage"
          | "firing"
          | "untried";
        remove?: boolean;
      }
    | {
        do: "place";
        units: string[];
        hex: string | null;
      }
    | {
        do: "weather";
        weather: "dry" | "mud" | "frost" | "snow" | "arctic";
        storm?: boolean;
        now?: boolean;
      }
    | {
        do: "next";
      }
    | {
        do: "undo";
      }
    | {
        do: "restore";
        units: string[];
        steps?: number | null;
        hex?: string | null;
      }
    | {
        do: "join";
        keys: {
          [k: string]: string;
        };
      }
    | {
        do: "counter";
        unit: string;
        keys: {
          [k: string]: string;
        };
      }
    | {
        do: "spend";
        unit: string;
      }
    | {
        do: "paint";
        brush: string;
        over: string[];
        erase?: boolean;
      }
    | {
        do: "map";
        text: string;
      }
    | {
        do: "figures";
        figures: TypedFigure1[];
      }
    | {
        do: "roll";
        die?: number | null;
        note?: string;
      }
    | {
        do: "note";
        text: string;
      };
  /**
   * The players' reason for overriding a rule that would refuse the action.
   */
  reason: string | null;
}
/**
 * One figure of a rule set.
 */
export interface TypedFigure1 {
  /**
   * With dots between its parts: `terrain.woods.dry`.
   */
  key: string;
  value: string;
  /**
   * The player's card, by default.
   */
  origin?: ("chart" | "series" | "reading" | "stand-in" | "card" | "house") | null;
}
/**
 * What there is to open.
 */
export interface FilesReply {
  /**
   * The built-in scenarios.
   */
  scenarios: BuiltIn[];
  /**
   * The game files and VASSAL logs in the folder, last changed first.
   */
  games: string[];
  /**
   * The VASSAL modules in it, and the set-ups that other players have sent.
   */
  modules: string[];
  /**
   * Its other TOML files, and the scenarios of the modules that are set up.
   */
  others: string[];
  /**
   * More about each of the `games`.
   */
  about: {
    [k: string]: GameFile;
  };
}
/**
 * A built-in scenario.
 */
export interface BuiltIn {
  /**
   * What to call it by.
   */
  name: string;
  /**
   * Its title.
   */
  title: string;
  /**
   * What it is about.
   */
  about: string;
}
/**
 * What tells one copy of a game from another.
 */
export interface GameFile {
  /**
   * When it was last changed, in seconds since 1970.
   */
  changed: number | null;
  /**
   * The turn that it has come to, unless it is a VASSAL file or was not read.
   */
  turn: number | null;
  /**
   * How many actions it holds, likewise.
   */
  actions: number | null;
}
/**
 * What to hand out.
 */
export interface Export {
  /**
   * Which part.
   */
  part?: ("whole" | "units" | "terrain" | "scan" | "overrun") & string;
}
/**
 * A scenario to start, on a map with no hex painted.
 */
export interface NewMap {
  /**
   * Its title, from which its file is named.
   */
  title?: string;
  /**
   * The first and last printed column.
   *
   * @minItems 2
   * @maxItems 2
   */
  columns?: [number, number];
  /**
   * The first and last printed row.
   *
   * @minItems 2
   * @maxItems 2
   */
  rows?: [number, number];
  /**
   * Whether the even columns are the low ones.
   */
  "even-low"?: boolean;
}
/**
 * The weather of some turns.
 */
export interface WeatherRow {
  /**
   * The first and the last.
   *
   * @minItems 2
   * @maxItems 2
   */
  turns: [number, number];
  /**
   * One weather, such as `mud storm`, or one for each face of the die.
   */
  is: string[];
}
/**
 * A grid of one sheet.
 */
export interface Layout {
  /**
   * The first and last printed column, from west to east.
   *
   * @minItems 2
   * @maxItems 2
   */
  columns: [number, number];
  /**
   * The first and last printed row, from north to south.
   *
   * @minItems 2
   * @maxItems 2
   */
  rows: [number, number];
  /**
   * Whether the even columns are the low ones.
   */
  "even-low": boolean;
  /**
   * What stands in front of each label.
   */
  letter: string;
  /**
   * Whether labels give the row before the column.
   */
  "row-first": boolean;
}
/**
 * What came of an edit.
 */
export interface EditReply {
  /**
   * Always true, as a change that would spoil the scenario is an error.
   */
  valid: boolean;
  /**
   * Always empty.
   */
  errors: Problem[];
  /**
   * What looks like a slip in the scenario as it now is.
   */
  warnings: Problem[];
  /**
   * What was done.
   */
  account: string;
  /**
   * What was passed over or left alone.
   */
  remarks: Problem[];
}
/**
 * What the player is to be asked of a spreadsheet before it is taken in.
 */
export interface HeadingsReply {
  /**
   * The headings of a unit list that ezoc does not know.
   */
  unknown: UnknownHeading[];
  /**
   * What each may be said to mean. It may also be `ignore`.
   */
  choices: HeadingChoice[];
  /**
   * A cell that may have been read in the wrong alphabet, as the file does not name its encoding.
   */
  garbled: string | null;
}
/**
 * A heading that ezoc does not know.
 */
export interface UnknownHeading {
  /**
   * As it is typed.
   */
  text: string;
  /**
   * The first few things under it.
   */
  samples: string[];
}
/**
 * A heading that ezoc knows.
 */
export interface HeadingChoice {
  /**
   * Its spelling in a request.
   */
  key: string;
  /**
   * Its name in the request's language.
   */
  name: string;
}
/**
 * What the editor shows beside the map.
 */
export interface SettingsReply {
  /**
   * Each setting as text, which is empty where it is not set.
   */
  values: {
    [k: string]: string;
  };
  /**
   * The weather of the turns after the first.
   */
  "weather-table": WeatherRow1[];
  /**
   * The grid, if it is one sheet.
   */
  layout: Layout1 | null;
  /**
   * Whether the file is a map's, with no place for units or settings.
   */
  "is-map-alone": boolean;
  /**
   * The edit that an undo would take back.
   */
  undo: string | null;
  /**
   * The edit that a redo would make again.
   */
  redo: string | null;
}
/**
 * The weather of some turns.
 */
export interface WeatherRow1 {
  /**
   * The first and the last.
   *
   * @minItems 2
   * @maxItems 2
   */
  turns: [number, number];
  /**
   * One weather, such as `mud storm`, or one for each face of the die.
   */
  is: string[];
}
/**
 * A grid of one sheet.
 */
export interface Layout1 {
  /**
   * The first and last printed column, from west to east.
   *
   * @minItems 2
   * @maxItems 2
   */
  columns: [number, number];
  /**
   * The first and last printed row, from north to south.
   *
   * @minItems 2
   * @maxItems 2
   */
  rows: [number, number];
  /**
   * Whether the even columns are the low ones.
   */
  "even-low": boolean;
  /**
   * What stands in front of each label.
   */
  letter: string;
  /**
   * Whether labels give the row before the column.
   */
  "row-first": boolean;
}
/**
 * Which picture to find a grid in.
 */
export interface FindScanGrid {
  /**
   * A picture in the folder; by default, the one under the scenario's map.
   */
  file?: string | null;
}
/**
 * The hexes in a picture.
 */
export interface ScanGrid {
  /**
   * How many there are.
   */
  count: number;
  /**
   * The pixels between neighbours.
   */
  pitch: number;
  /**
   * The pixels at the centres of two, whose labels settle the numbering.
   *
   * @minItems 2
   * @maxItems 2
   */
  marks: [[number, number], [number, number]];
}
/**
 * How much to ask.
 */
export interface AskPlayer {
  /**
   * Goes on naming hexes after enough are checked.
   */
  more?: boolean;
  /**
   * A hex of the player's own choice, in place of the one that would teach most.
   */
  hex?: string | null;
}
/**
 * Where the teaching of a trace stands.
 */
export interface Lesson {
  /**
   * The hex that would teach the trace most, if one is worth a look.
   */
  hex: HexCard | null;
  /**
   * How many hexes are checked.
   */
  checked: number;
  /**
   * How many are enough to go on with.
   */
  enough: number;
}
/**
 * A hex as ezoc has it, in the words of the map file.
 */
export interface HexCard {
  /**
   * Its label.
   */
  hex: string;
  /**
   * Its terrain, its woods and its town or city.
   */
  holds: string[];
  /**
   * The water and the links on each of its sides, by the label of the hex beyond.
   */
  sides: {
    [k: string]: string[];
  };
}
/**
 * A module to set up.
 */
export interface Init {
  /**
   * Its path; by default, that of the request's save or log.
   */
  module?: string;
  /**
   * How.
   */
  with?: SetUp;
}
/**
 * How to set a module up, for [`Module::set_up`].
 */
export interface SetUp {
  /**
   * A save, a log or the name of a predefined set-up, which shows the boards in use. By default they are
   * those of the module's largest set-up.
   */
  save?: string | null;
  /**
   * The built-in rule set of the box that the player owns; `chart` by default.
   */
  edition?: string | null;
  /**
   * The name of the map that is played on; by default the one with most hexes.
   */
  map?: string | null;
}
/**
 * What a set-up folder holds, and what is left to do in it.
 */
export interface SetUpReply {
  /**
   * The scenario in it, which opens in the page's editor.
   */
  scenario: string;
  /**
   * The files that were made. None that the player can edit is ever replaced.
   */
  files: string[];
  /**
   * How many hexes the map has.
   */
  hexes: number;
  /**
   * How many of them are not painted yet.
   */
  unpainted: number;
  /**
   * How many rows the spreadsheet of counters has.
   */
  rows: number;
  /**
   * How many of them are new.
   */
  added: number;
  /**
   * How many of them hold a guess, or lack a role or a unit's MA.
   */
  unsettled: number;
  /**
   * How many of them hold a guess that the player should look at.
   */
  unsure: number;
  /**
   * The names of the module's predefined set-ups, each of which opens as a position.
   */
  "set-ups": string[];
  /**
   * What is odd about the files.
   */
  warnings: Problem[];
}
/**
 * Where everything is.
 */
export interface PositionsReply {
  /**
   * Every piece on a map, except those that are invisible.
   */
  pieces: Piece[];
  /**
   * What is odd about the files.
   */
  warnings: Problem[];
}
/**
 * A piece on one of the module's maps.
 */
export interface Piece {
  /**
   * VASSAL's id for it, which lasts from file to file.
   */
  id: string;
  /**
   * Its name as shown; `?` if it is masked or face down.
   */
  name: string;
  /**
   * The name of its map.
   */
  map: string;
  /**
   * Its pixel there, from the left.
   */
  x: number;
  /**
   * And from the top.
   */
  y: number;
  /**
   * What VASSAL calls that place.
   */
  location: string;
}
/**
 * A request about a log, and the one before it.
 */
export interface Verify {
  /**
   * The path of the copy sent last time.
   */
  since?: string | null;
}
/**
 * What a log did.
 */
export interface DigestReply {
  /**
   * How many steps it has, undos included.
   */
  steps: number;
  /**
   * How many steps were taken back.
   */
  undone: number;
  /**
   * What stands, in order.
   */
  happenings: Happening[];
  /**
   * The dice that were rolled and then taken back.
   */
  "undone-rolls": Happening[];
  /**
   * How this log's start differs from the previous one's end, if that was given.
   */
  differences: Happening[] | null;
  /**
   * What is odd about the files.
   */
  warnings: Problem[];
}
/**
 * One thing that happened in a log.
 */
export interface Happening {
  /**
   * The step of the log, from 1; 0 is its start.
   */
  step: number;
  /**
   * Its sort.
   */
  deed: "move" | "add" | "remove" | "change" | "roll" | "chat";
  /**
   * The names of the pieces concerned.
   */
  pieces: string[];
  /**
   * Their ids.
   */
  ids: string[];
  /**
   * Where they were.
   */
  from: string | null;
  /**
   * Where they are.
   */
  to: string | null;
  /**
   * The same in a line.
   */
  text: string;
}
/**
 * What the player knows of a log, for [`Module::audit`]. It goes before any corrections kept beside the log.
 */
export interface Audit {
  /**
   * Each phase, by the step that it begins with. Reactions and combats between them are inferred.
   */
  phases?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]:
      | "axis-movement"
      | "soviet-reaction"
      | "axis-combat"
      | "axis-motorized"
      | "soviet-motorized"
      | "axis-reaction"
      | "soviet-combat"
      | "soviet-movement";
  };
  /**
   * Each weather, by the step that it begins with.
   */
  weather?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^\d+$".
     */
    [k: string]: "dry" | "mud" | "frost" | "snow" | "arctic";
  };
  /**
   * Whether there is a Storm.
   */
  storm?: boolean;
  /**
   * Whether mud lingers in the woods.
   */
  "lingering-mud"?: boolean;
  /**
   * Takes the phases and the weather as proposed, so that no move is excused by another reading.
   */
  confirm?: boolean;
  /**
   * Where to write the audit as one page, with a picture of each fault.
   */
  html?: string | null;
  /**
   * Where to write a copy of the log with the verdicts as chat. It is never overwritten.
   */
  annotate?: string | null;
}
/**
 * The verdict on every move of a log.
 */
export interface AuditReply {
  /**
   * Whether no move is illegal.
   */
  legal: boolean;
  /**
   * How many moves have each verdict.
   */
  counts: {
    doubtful?: number;
    illegal?: number;
    legal?: number;
    "legal-by-route"?: number;
    "not-judged"?: number;
  };
  /**
   * The same in a sentence.
   */
  summary: string;
  /**
   * How many steps the log has.
   */
  steps: number;
  /**
   * Its phases.
   */
  phases: AuditedPhase[];
  /**
   * The phase and the weather after its last step, in which its last position opens.
   */
  next: AuditedPhase;
  /**
   * Each unit's move in each phase, in the order in which they end.
   */
  moves: AuditedMove[];
  /**
   * The dice that were rolled and then taken back.
   */
  "undone-rolls": Happening[];
  /**
   * What else is worth a look, such as overstacking.
   */
  remarks: string[];
  /**
   * The supply markers of a save, or at each turn that opens in a log. This is advice, and no verdict.
   */
  supply: SupplyCheck[];
  /**
   * What the verdicts rest on.
   */
  assumes: Assumption[];
  /**
   * The files written.
   */
  files: string[];
  /**
   * What is odd about the files read.
   */
  warnings: Problem[];
}
/**
 * A run of a log's steps that is judged in one phase and one weather.
 */
export interface AuditedPhase {
  /**
   * Its first step and its last.
   *
   * @minItems 2
   * @maxItems 2
   */
  steps: [number, number];
  /**
   * The phase.
   */
  phase:
    | "axis-movement"
    | "soviet-reaction"
    | "axis-combat"
    | "axis-motorized"
    | "soviet-motorized"
    | "axis-reaction"
    | "soviet-combat"
    | "soviet-movement";
  /**
   * How that is known.
   */
  source: "given" | "stated" | "inferred";
  /**
   * The weather.
   */
  weather: "dry" | "mud" | "frost" | "snow" | "arctic";
  /**
   * How that is known.
   */
  "weather-source": "given" | "stated" | "inferred";
  /**
   * Whether there is a Storm.
   */
  storm: boolean;
  /**
   * Whether mud lingers in the woods.
   */
  "lingering-mud": boolean;
}
/**
 * All of one unit's drags in one phase.
 */
export interface AuditedMove {
  /**
   * The unit's id on the board that the log opens as.
   */
  unit: string;
  /**
   * VASSAL's id for its piece.
   */
  piece: string;
  /**
   * Whose it is, if that is known.
   */
  side: ("axis" | "soviet") | null;
  /**
   * The log's steps that hold its first drag and its last.
   *
   * @minItems 2
   * @maxItems 2
   */
  steps: [number, number];
  /**
   * The phase that it is judged in.
   */
  phase:
    | "axis-movement"
    | "soviet-reaction"
    | "axis-combat"
    | "axis-motorized"
    | "soviet-motorized"
    | "axis-reaction"
    | "soviet-combat"
    | "soviet-movement";
  /**
   * Where it set out; `None` if it was placed on the map.
   */
  from: string | null;
  /**
   * Where it was put down, in order.
   */
  drops: string[];
  /**
   * The verdict.
   */
  verdict: "illegal" | "doubtful" | "not-judged" | "legal-by-route" | "legal";
  /**
   * The kind of move that is legal, or would be, or comes nearest.
   */
  kind:
    | (
        | "regular"
        | "motorized"
        | "reaction"
        | "infiltration"
        | "one-hex"
        | "overrun"
        | "strategic"
        | "rail"
        | "armored-train"
        | "flotilla"
      )
    | null;
  /**
   * What a legal move costs.
   */
  cost: number | null;
  /**
   * The legal route; for a fault, the nearest miss.
   */
  path: string[];
  /**
   * The rules that it breaks, on the figures and guesses as they stand.
   */
  refusals: Refusal[];
  /**
   * For a move that is doubtful or not judged, a word for each cause, such as `stand-in` or `retreat`.
   */
  causes: string[];
  /**
   * The causes, the nearest miss and other remarks, a sentence each.
   */
  remarks: string[];
  /**
   * What the verdict rests on.
   */
  assumes: Assumption[];
  /**
   * The unit and its drops, in a line.
   */
  text: string;
}
/**
 * An audit to hand out.
 */
export interface Publish {
  /**
   * What the player knows of the log.
   */
  audit?: Audit;
  /**
   * As an annotated log, not as a page.
   */
  "as-log"?: boolean;
}
/**
 * A predefined set-up to keep in the folder, as a save.
 */
export interface Extract {
  /**
   * The module's path.
   */
  module?: string;
  /**
   * The set-up's name.
   */
  name?: string;
}
/**
 * One piece of the work that a save or a log needs before it is opened.
 */
export interface Prepare {
  /**
   * The task that the last reply named.
   */
  task?: ("find" | "module" | "log" | "edition" | "boards" | "counters" | "map" | "ready") & string;
  /**
   * The path of a module that the player has just given.
   */
  module?: string | null;
  /**
   * The built-in rule set of the player's box.
   */
  edition?: string | null;
}
/**
 * How far the work has come.
 */
export interface Progress {
  /**
   * What comes next.
   */
  task: "find" | "module" | "log" | "edition" | "boards" | "counters" | "map" | "ready";
  /**
   * The name of the module, if that is known.
   */
  module: string | null;
  /**
   * Its predefined set-ups, where a save is wanted.
   */
  "set-ups": string[];
  /**
   * How many rows of counters are still to read.
   */
  left: number;
  /**
   * What is odd about the files.
   */
  warnings: Problem[];
}
/**
 * What is asked before the verdicts.
 */
export interface Questions {
  /**
   * The hex that would teach the trace most, if one is worth a look.
   */
  hex: HexCard | null;
  /**
   * How many hexes are checked.
   */
  checked: number;
  /**
   * How many are enough to go on with.
   */
  enough: number;
  /**
   * The rows of the counters in play that are still open.
   */
  counters: CounterCard[];
  /**
   * Each role that a row may have, with its name in the user's language.
   */
  roles: [string, string][];
}
/**
 * A row of the spreadsheet of counters.
 */
export interface CounterCard {
  /**
   * Its cells, by column. Words are in English, and a guess ends in `?`.
   */
  cells: {
    [k: string]: string;
  };
  /**
   * Whether it holds a guess, or lacks what a move is judged by.
   */
  open: boolean;
  /**
   * The columns that need a look.
   */
  unsure: string[];
  /**
   * The name to ask `vassal-pictures` for.
   */
  picture: string;
  /**
   * Where the piece is, in a verdict's grounds.
   */
  hex: string | null;
}
/**
 * Which move to ask about: the first that has something to confirm. Each goes by its `piece` and its last step.
 */
export interface AskGrounds {
  /**
   * This one, or none.
   *
   * @minItems 2
   * @maxItems 2
   */
  only?: [string, number] | null;
  /**
   * None of these.
   */
  skip?: [string, number][];
}
/**
 * What a doubtful verdict rests on. Once all of it is confirmed, the verdict stands or falls.
 */
export interface GroundsReply {
  /**
   * The move: its `piece`, and the last of its `steps`.
   *
   * @minItems 2
   * @maxItems 2
   */
  about: [string, number];
  /**
   * The hexes, those of any way round included.
   */
  hexes: HexCard[];
  /**
   * The counters, the mover's first.
   */
  counters: CounterCard[];
  /**
   * The stand-ins.
   */
  figures: FigureCard[];
  /**
   * The phases and the weather.
   */
  phases: AuditedPhase[];
}
/**
 * A stand-in for a figure of the player's card.
 */
export interface FigureCard {
  /**
   * Its key in a rule set.
   */
  key: string;
  /**
   * The same in words.
   */
  name: string;
  /**
   * ezoc's figure.
   */
  value: string;
}
/**
 * What the player has confirmed or mended.
 */
export interface Answers {
  /**
   * Hexes and hexsides, as `map trace --check` takes them.
   */
  check?: string[];
  /**
   * Rows of counters.
   */
  counters?: SetCounter[];
  /**
   * Figures from the player's card, by their keys in a rule set.
   */
  figures?: {
    [k: string]: string;
  };
  /**
   * Markers that the module's pieces do not show.
   */
  marks?: SetMark[];
  /**
   * The phases and the weather of the request's save or log.
   */
  corrections?: Correction[];
}
/**
 * A change to the spreadsheet of counters. With no cells, it changes nothing.
 */
export interface SetCounter {
  /**
   * The row, from 0, unless `key` names it.
   */
  row?: number;
  /**
   * The row's `name`, `face`, `image` and `palette-id`, which stay with it however the sheet is sorted.
   */
  key?: {
    [k: string]: string;
  };
  /**
   * The guesses to take as right, as they were shown. A cell that has changed since stays as it is.
   */
  accept?: {
    [k: string]: string;
  };
  /**
   * The cells to set, by column.
   */
  cells?: {
    [k: string]: string;
  };
}
/**
 * A marker to put on a hex of the set-up, or to take off.
 */
export interface SetMark {
  /**
   * Such as `axis-source` or `converted-rail`.
   */
  marker?: string;
  /**
   * The hex's label.
   */
  hex?: string;
  /**
   * Takes it off.
   */
  remove?: boolean;
}
/**
 * The player's word on some steps of a log. The step after its last stands for what follows it.
 */
export interface Correction {
  /**
   * The first and the last.
   *
   * @minItems 2
   * @maxItems 2
   */
  steps?: [number, number];
  /**
   * Their phase.
   */
  phase?:
    | (
        | "axis-movement"
        | "soviet-reaction"
        | "axis-combat"
        | "axis-motorized"
        | "soviet-motorized"
        | "axis-reaction"
        | "soviet-combat"
        | "soviet-movement"
      )
    | null;
  /**
   * Their weather, which holds for the rest of its turn.
   */
  weather?: ("dry" | "mud" | "frost" | "snow" | "arctic") | null;
  /**
   * Whether there is a Storm with that weather.
   */
  storm?: boolean;
  /**
   * Whether mud lingers in it.
   */
  "lingering-mud"?: boolean;
  /**
   * First takes back whatever was said of them.
   */
  forget?: boolean;
}
/**
 * Pictures of the module.
 */
export interface Images {
  /**
   * Their names; at most 100.
   */
  names?: string[];
}
/**
 * Another player's set-up, to join to the request's.
 */
export interface Join {
  /**
   * Its path.
   */
  file?: string;
}
/**
 * What [`Module::join`] took from another player's set-up.
 */
export interface JoinReply {
  /**
   * How many hexes they had painted, checked or accepted, and the player had not.
   */
  hexes: number;
  /**
   * How many rows of counters.
   */
  rows: number;
  /**
   * How many figures of the rules.
   */
  figures: number;
  /**
   * The hexes, hexsides, counters and figures that the two have otherwise. The player's own are kept.
   */
  kept: string[];
  /**
   * The files written.
   */
  files: string[];
  /**
   * All that in words, a sentence each.
   */
  summary: string[];
}
/**
 * The spreadsheet of counters.
 */
export interface CountersReply {
  /**
   * Its path.
   */
  file: string;
  /**
   * Each row's cells, by column. Words are in English, and a guess ends in `?`.
   */
  rows: {
    [k: string]: string;
  }[];
  /**
   * Each role that a row may have, with its name in the user's language.
   */
  roles: [string, string][];
}
/**
 * A request about one unit.
 */
export interface OfUnit {
  /**
   * Its id.
   */
  unit?: string;
}
/**
 * Where the hexes are. Centres are 60 apart, and column 0's first is at the origin or, if it is low, 30 below.
 */
export interface GridReply {
  /**
   * The labels, by column and then by row; empty where there is no hex.
   */
  labels: string[][];
  /**
   * Whether column 0 sits half a hex lower than column 1.
   */
  "first-low": boolean;
  /**
   * Whether x and y are exchanged on paper.
   */
  sideways: boolean;
  /**
   * Where sheets overlap, the label for each further name of a hex.
   */
  aliases: {
    [k: string]: string;
  };
}
/**
 * All that the page shows beside the map.
 */
export interface ViewReply {
  /**
   * The scenario's title.
   */
  title: string | null;
  /**
   * Whether it is a game, a scenario file that can be edited, or neither.
   */
  "is-game": boolean;
  /**
   * See `is-game`.
   */
  editable: boolean;
  /**
   * Whether it is a VASSAL save or log.
   */
  "is-vassal": boolean;
  /**
   * Whether it has a spreadsheet of a VASSAL module's counters.
   */
  "has-counters": boolean;
  /**
   * The state of play.
   */
  now: ShowReply;
  /**
   * Place names, by hex.
   */
  names: {
    [k: string]: string;
  };
  /**
   * The chart's notes, by number.
   */
  notes: {
    [k: string]: string;
  };
  /**
   * The map's credits.
   */
  credits: string[];
  /**
   * The name of the scan under the map, and its fit.
   *
   * @minItems 2
   * @maxItems 2
   */
  scan: [string, [number, number, number, number, number, number]] | null;
  /**
   * The pieces of a VASSAL save or log.
   */
  pieces: PieceView[];
  /**
   * What is odd about its files.
   */
  warnings: Problem[];
  /**
   * Whether its rules are the default ones, so that a new game should ask for the edition.
   */
  "has-default-rules": boolean;
  /**
   * How many hexes the map has. A game's can grow.
   */
  hexes: number;
  /**
   * The labels of its first and last hexes, and whether its first column is low. It changes if the grid does.
   */
  layout: string;
  /**
   * In a game, the action that led to the position.
   */
  last: LogEntry | null;
  /**
   * The weather that the players have entered for the next turn, such as `mud storm`.
   */
  "next-weather": string | null;
}
/**
 * A piece of a VASSAL module on the map.
 */
export interface PieceView {
  /**
   * Where it is, unless it is a unit that is supposed elsewhere.
   */
  hex: string;
  /**
   * Its id, if it is a unit.
   */
  unit: string | null;
  /**
   * Its name; `?` if it is masked.
   */
  name: string;
  /**
   * The name to ask `vassal-pictures` for.
   */
  picture: string;
}
/**
 * One part of the map's art.
 */
export interface Art {
  /**
   * The north-west and south-east corners of what is wanted.
   *
   * @minItems 2
   * @maxItems 2
   */
  window?: [[number, number], [number, number]];
  /**
   * Seen from afar: no grid, symbols or figures.
   */
  far?: boolean;
  /**
   * With no background, so that a scan shows through.
   */
  bare?: boolean;
  /**
   * With no counters, so that a module's own can be drawn.
   */
  empty?: boolean;
  /**
   * The sides whose zones are hatched.
   */
  zones?: ("axis" | "soviet")[];
  /**
   * A threat to shade the map by.
   */
  threat?: Threat | null;
  /**
   * In place of the map, every supply line.
   */
  supply?: boolean;
  /**
   * In place of the map, this unit's counter at the origin.
   */
  counter?: string | null;
}
/**
 * Marks to paint, in order.
 */
export interface Marks {
  /**
   * Paths and texts.
   */
  marks: Mark[];
  /**
   * How many of them, from the first, are the terrain.
   */
  terrain: number;
}
/**
 * A path, or a text centred on a point. Whatever is left out is not painted.
 */
export interface Mark {
  /**
   * SVG path data.
   */
  path?: string;
  text?: string;
  /**
   * The middle of the text's baseline, and its size.
   *
   * @minItems 3
   * @maxItems 3
   */
  at?: [number, number, number];
  bold?: boolean;
  /**
   * A CSS colour, which may be see-through.
   */
  fill?: string;
  /**
   * The colour of a path's line, or of a text's halo.
   */
  stroke?: string;
  width?: number;
  /**
   * The lengths of a dash and of the gap after it.
   *
   * @minItems 2
   * @maxItems 2
   */
  dash?: [number, number];
}
/**
 * The keys that any request may hold beside its own.
 */
export interface Context {
  /**
   * The scenario or game that it is about: a built-in name or a path.
   */
  scenario?: string;
  /**
   * The language of the reply.
   */
  lang?: ("en" | "fr") | null;
  /**
   * In a game, the position just after this action.
   */
  at?: number | null;
  /**
   * What to take as different, for this request alone.
   */
  suppose?: Suppose | null;
}
/**
 * What to take as different, for [`Board::suppose`].
 */
export interface Suppose {
  /**
   * Another weather.
   */
  weather?: ("dry" | "mud" | "frost" | "snow" | "arctic") | null;
  /**
   * With or without a Storm.
   */
  storm?: boolean | null;
  /**
   * With or without lingering mud.
   */
  "lingering-mud"?: boolean | null;
  /**
   * Another phase.
   */
  phase?:
    | (
        | "axis-movement"
        | "soviet-reaction"
        | "axis-combat"
        | "axis-motorized"
        | "soviet-motorized"
        | "axis-reaction"
        | "soviet-combat"
        | "soviet-movement"
      )
    | null;
  /**
   * Another rule set: a built-in one's name, or a path.
   */
  rules?: string | null;
  /**
   * Units taken off the map.
   */
  without?: string[];
  /**
   * A side with all its units taken off the map.
   */
  "without-side"?: ("axis" | "soviet") | null;
  /**
   * Units put in other hexes.
   */
  place?: {
    [k: string]: string;
  };
  /**
   * Units put in supply (`true`) or out of it.
   */
  supplied?: {
    [k: string]: boolean;
  };
}
/**
 * Bad input: every fault that was found in it. It prints with the lines at fault.
 */
export interface Error {
  /**
   * Never empty.
   */
  errors: Problem[];
}
