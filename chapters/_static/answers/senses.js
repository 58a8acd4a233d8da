// The senses of discnotes/check/equivalence/ that a box can have, word for word.
/* exported checker */

/**
 * @typedef {{same: boolean, remark: string, near: boolean}} Comparison
 * @typedef {{value: any, table?: number[]}} Wanted
 * @typedef {object} PageTask
 * @property {string} number
 * @property {string} sense
 * @property {string} label
 * @property {string} form
 * @property {Wanted} solution
 * @property {[string, Wanted][]} slips
 * @property {string[]} [names]
 * @property {number[][]} [decoy]
 */
const checker = (() => {
  const NOISE = 1e-9;
  const NEAR = 0.01;
  const THREE_FIGURES = 0.005;
  const TWO_FIGURES = 0.05;
  const ROUNDING_ADVICE =
    "Keep more figures in the working, and round only at the end, to three or more.";
  const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split(" ");
  const SAME = { same: true, remark: "", near: false };
  const { abs } = Math;

  /** @type {(remark: string, near?: boolean) => Comparison} */
  const differs = (remark, near = false) => ({ same: false, remark, near });
  /** @type {(i: number, noun?: string) => string} */
  const nth = (i, noun = "entry") =>
    ORDINALS[i] ? `${ORDINALS[i]} ${noun}` : `${noun} at index ${i}`;
  /** @type {(list: unknown[], test: (i: number) => boolean) => number[]} */
  const where = (list, test) => [...list.keys()].filter(test);
  /** @type {(a: number[], b: number[]) => number} */
  const dot = (a, b) => a.reduce((sum, entry, i) => sum + entry * b[i], 0);

  /** @type {(value: number, figures: number) => number} An exact tie goes to the even digit. */
  const rounded = (value, figures) => {
    const tie = new RegExp(`^(-?[\\d.]{${figures}}[02468])50*(e.*)`).exec(value.toExponential(80));
    return Number(tie ? tie[1] + tie[2] : value.toPrecision(figures));
  };

  /** @type {(value: number, figures?: number) => string} As Python's format "g" writes it. */
  const written = (value, figures = 6) => {
    const short = rounded(value, figures);
    const power = Number(short.toExponential().split("e")[1]);
    if (power >= -4 && power < figures) return String(short);
    return short.toExponential().replace(/(e.)(\d)$/, (_, e, digit) => `${e}0${digit}`);
  };

  // Numbers

  /** @typedef {(got: number, want: number) => boolean} Test */
  /** @type {Test} */
  const agreeToThreeFigures = (got, want) => {
    const smaller = Math.min(abs(got), abs(want));
    const unit = smaller ? 10 ** (Math.floor(Math.log10(smaller)) - 2) : 0;
    return rounded(got, 3) === rounded(want, 3) || abs(got - want) <= unit / 2 + NOISE;
  };
  /** @type {Test} */
  const couldBeRounding = (got, want) =>
    got === rounded(want, 2) || abs(got - want) <= NEAR * abs(want);
  /** @type {Test} */
  const equal = (got, want) => got === want;

  /** @type {(got: number, want: number) => string} */
  const fault = (got, want) => {
    if (couldBeRounding(-got, want)) return "has the wrong sign";
    if (want > 0 && want < 1 && couldBeRounding(got / 100, want)) {
      return "looks like a percentage, where a fraction was asked for";
    }
    return got > want ? "is too high" : "is too low";
  };

  /** @type {(got: number[], want: number[], agree: Test, near: Test) => Comparison} */
  const entryByEntry = (got, want, agree, near) => {
    const wrong = where(want, (i) => !agree(got[i], want[i]));
    if (!wrong.length) return SAME;
    const [theirs, ours] = [got, want].map((list) => [...list].sort((a, b) => a - b));
    if (theirs.every((entry, i) => agree(entry, ours[i]))) {
      return differs("The numbers are right, but their order is not.");
    }
    const rough = wrong.filter((i) => near(got[i], want[i]));
    const remarks = wrong.map((i) => {
      const entry = got.length === 1 ? written(got[i]) : `The ${nth(i)}, ${written(got[i])},`;
      return `${entry} ${rough.includes(i) ? "is close" : fault(got[i], want[i])}.`;
    });
    if (wrong.length < got.length) remarks.push("The rest is right.");
    if (rough.length === wrong.length) remarks.push(ROUNDING_ADVICE);
    return differs(remarks.join(" "), rough.length === wrong.length);
  };

  /** @type {(got: number[], want: number[]) => Comparison} */
  const close = (got, want) => entryByEntry(got, want, agreeToThreeFigures, couldBeRounding);

  /** @type {(list: number[]) => number[][]} */
  const permutations = (list) =>
    list.length < 2
      ? [list]
      : list.flatMap((first, i) =>
          permutations(list.filter((_, j) => j !== i)).map((rest) => [first, ...rest]),
        );

  /** @type {(got: number[], want: number[]) => number[]} */
  const bestOrder = (got, want) => {
    /** @type {(order: number[]) => number} */
    const agreeing = (order) => where(got, (i) => agreeToThreeFigures(got[i], order[i])).length;
    /** @type {(order: number[]) => number} */
    const misfit = (order) => got.reduce((sum, entry, i) => sum + (entry - order[i]) ** 2, 0);
    return permutations(want).sort((a, b) => agreeing(b) - agreeing(a) || misfit(a) - misfit(b))[0];
  };

  // Directions

  /** @type {(a: number[]) => number[]} */
  const unit = (a) => {
    const scaled = a.map((entry) => entry / Math.max(...a.map(abs)));
    return scaled.map((entry) => entry / Math.hypot(...scaled));
  };

  /** @type {(a: number[], axes: number[][]) => number[]} What is left, off orthonormal axes. */
  const residual = (a, axes) =>
    axes.reduce((rest, q) => rest.map((entry, i) => entry - dot(rest, q) * q[i]), a);

  /** @type {(subject: string, got: number[]) => string} */
  const named = (subject, got) => `${subject}, (${got.map((x) => written(x, 4)).join(", ")}),`;

  /** @type {(got: number[], basis: number[][], subject: string) => Comparison} */
  const within = (got, basis, subject) => {
    if (!got.some(Boolean)) return differs(`${subject} is zero, and so points nowhere.`);
    /** @type {number[][]} */
    const axes = [];
    for (const row of basis) axes.push(unit(residual(row, axes)));
    const a = unit(got);
    const inside = Math.hypot(...axes.map((q) => dot(a, q)));
    const angle = Math.atan2(Math.hypot(...residual(a, axes)), inside);
    if (angle < THREE_FIGURES) return SAME;
    const hasTwoFigures = got.every((entry) => entry === rounded(entry, 2));
    if (!got.every(Number.isInteger) && angle < (hasTwoFigures ? TWO_FIGURES : 2 * THREE_FIGURES)) {
      return differs(`${named(subject, got)} is close. ${ROUNDING_ADVICE}`, true);
    }
    const degrees = Math.max((angle * 180) / Math.PI, 1);
    return differs(`${named(subject, got)} is about ${degrees.toFixed(0)}° out.`);
  };

  /** @type {(got: number[], want: number[], subject: string) => Comparison} */
  const along = (got, want, subject) => {
    const comparison = within(got, [want], subject);
    return !comparison.same && within(got.map(abs), [want.map(abs)], subject).same
      ? differs(`${named(subject, got)} has an entry of the wrong sign.`)
      : comparison;
  };

  /** @type {(got: number[][], want: number[][]) => Comparison[]} */
  const faultsAlong = (got, want) =>
    got.map((a, r) => along(a, want[r], `The ${nth(r, "direction")}`)).filter((c) => !c.same);

  /** @type {(faults: Comparison[]) => Comparison} */
  const allOf = (faults) => {
    const far = faults.filter((c) => !c.near);
    return far.length ? differs(far.map((c) => c.remark).join(" ")) : (faults[0] ?? SAME);
  };

  /** @type {(rows: number[][]) => boolean} Whether every singular value exceeds THREE_FIGURES. */
  const independent = (rows) => {
    let G = rows.map((a, i) => rows.map((b, j) => dot(a, b) - (i === j ? THREE_FIGURES ** 2 : 0)));
    while (G.length && G[0][0] > 0) {
      const [[pivot, ...top], ...rest] = G;
      G = rest.map(([first, ...row]) => row.map((entry, j) => entry - (first * top[j]) / pivot));
    }
    return !G.length;
  };

  /** @type {Record<string, (got: any[], wanted: Wanted, task: PageTask) => Comparison>} */
  const SENSES = {
    close: (got, { value }) => close(got, value),
    close_in_any_order: (got, { value }) => close(got, bestOrder(got, value)),
    close_or_from_table: (got, { value, table }) =>
      table?.some((entry) => abs(got[0] - entry) <= 0.00005) ? SAME : close(got, value),

    same_counts(got, { value }) {
      const odd = got.find((entry) => abs(entry - Math.round(entry)) > NOISE);
      if (odd) throw new RangeError(`A count is a whole number, and ${written(odd, 12)} is not.`);
      return entryByEntry(got.map(Math.round), value, equal, equal);
    },

    parallel: (got, { value }) => along(got, value, "That direction"),

    each_parallel(got, { value }, { decoy }) {
      const readings = [got];
      if (got.length === got[0].length && (!decoy || faultsAlong(got, decoy).length)) {
        readings.push(got.map((_, j) => got.map((row) => row[j])));
      }
      /** @type {(faults: Comparison[]) => number} */
      const cost = (faults) => faults.reduce((sum, c) => sum + (c.near ? 1 : 2), 0);
      const faults = readings.map((rows) => faultsAlong(rows, value));
      return allOf(faults.sort((a, b) => cost(a) - cost(b))[0]);
    },

    same_span(got, { value }) {
      const each = got.map((a, r) => within(a, value, `The ${nth(r, "direction")}`));
      const faults = each.filter((c) => !c.same);
      return faults.length || independent(got.map(unit))
        ? allOf(faults)
        : differs("Those lie in the subspace, but they are not independent.");
    },

    same_names(got, { value }) {
      const wrong = where(got, (i) => got[i] !== value[i]);
      if (!wrong.length) return SAME;
      if ([...got].sort().join("\n") === [...value].sort().join("\n")) {
        return differs("The names are right, but their order is not.");
      }
      return differs(wrong.map((i) => `The ${nth(i, "name")}, '${got[i]}', is wrong.`).join(" "));
    },

    same_choices(got, { value }) {
      const wrong = where(got, (i) => got[i] !== value[i]);
      if (!wrong.length) return SAME;
      const others = wrong.length === 1 ? "" : " It is not the only one.";
      return differs(`Part (${letter(wrong[0])}) is wrong.${others}`);
    },
  };

  /** @type {(i: number) => string} */
  const letter = (i) => String.fromCharCode(97 + i);

  /** @type {(got: any[], task: PageTask) => {right: boolean, text: string}} */
  const judge = (got, task) => {
    const same = SENSES[task.sense];
    const comparison = same(got, task.solution, task);
    if (comparison.same) return { right: true, text: "Right." };
    const slips = task.slips.map(([hint, slip]) => ({ hint, ...same(got, slip, task) }));
    const slip = slips.find((s) => s.same) ?? slips.find((s) => s.near && !comparison.near);
    return { right: false, text: `Not yet. ${slip?.hint ?? comparison.remark}` };
  };

  return { judge, letter, nth, written };
})();
