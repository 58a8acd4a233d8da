"""Time discnotes beside its peers, and against its targets: `make bench`. See docs/speed.md."""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.model_selection import GridSearchCV

import discnotes as dn
from discnotes import plots
from discnotes.sklearn import CanonicalVariates, GaussianDiscriminant

FITS = ["fit 2", "fit 3", "roots"]
PREDICTIONS = ["predict 2", "proba 2", "predict 3", "proba 3"]
OTHERS = ["decision", "transform", "span"]
NEAR_BARE = 1.3  # times the bare matrix product
NOISE = 1.2  # by which a time may pass an earlier figure, and still be called no worse
WIDTH = 36
verdicts = []


def sample(n, d, K):
    """Overlapping classes of correlated features, in random order."""
    rng = np.random.default_rng(0)
    y = rng.permutation(np.arange(n) % K)
    X = rng.normal(size=(n, d)) + rng.normal(size=(K, d))[y] * 2 / np.sqrt(d)
    return X + 0.7 * X[:, :1], y


def in_words(y):
    return np.array([f"class {i}" for i in range(y.max() + 1)])[y]


def as_frame(X, y):
    return pd.DataFrame(X).add_prefix("x"), pd.Series(in_words(y))


def race(ours, rivals=(), rounds=3, turn=0.12):
    """Return each call's best time, ours first. They take turns, so a busy spell hurts all alike.

    A turn outlasts the BLAS threads that the last call left spinning. So that those do not spoil
    every call in it, the last starts only then, unless it is long enough not to care.
    """
    calls = [*ours, *rivals]
    best = [np.inf] * len(calls)
    for _ in range(rounds):
        for i, call in enumerate(calls):
            if i >= len(ours) and np.inf > best[i] > max(turn, 2 * min(best[len(ours) :])):
                continue  # a slow solver that is out of the running
            turn_ends = time.perf_counter() + turn
            while True:
                is_last, seconds = time.perf_counter() > turn_ends, once(call)
                best[i] = min(best[i], seconds)
                if is_last or seconds > 2 * turn:
                    break
    return best


def once(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def row(label, entries):
    print(label.ljust(WIDTH) + "".join(f"{entry:>10}" for entry in entries), flush=True)


def judge(job, figure, target, met):
    verdicts.append(f"{job:<52}{figure:>10}   {target:<28}{'met' if met else 'NOT MET'}")


def at_least(job, ratio, target):
    judge(job, f"{ratio:,.2f}×", f"at least {target:,g}×", ratio >= target)


def at_most(job, value, target, unit):
    judge(job, f"{value:.3g}{unit}", f"at most {target:.3g}{unit}", value <= target)


def name(shape):
    return " × ".join(f"{side:,}" for side in shape)


def contests(X, y, estimators):
    """Return, for each job, our time, scikit-learn's best, and that of its bare product if any."""

    def fit(covariance="shared", **options):
        if estimators:
            return GaussianDiscriminant(covariance, **options).fit(X, y)
        return dn.fit(X, y, covariance, **options)

    def solvers(estimator, *names):
        return [partial(estimator(solver=solver).fit, X, y) for solver in names]

    A = np.asarray(X, float)
    roots = partial(CanonicalVariates().fit if estimators else dn.canonical, X, y)
    ours = [fit, partial(fit, restrict="span"), roots, partial(np.matmul, A.T, A)]
    linear, quadratic = solvers(LDA, "lsqr", "eigen", "svd"), solvers(QDA, "eigen", "svd")
    fit2, span, roots, bare, lsqr, *directed = race(ours, linear, rounds=2)
    fit3, *theirs = race([partial(fit, "separate")], quadratic, rounds=2)
    times = {
        "fit 2": (fit2, min(lsqr, *directed), bare),
        "fit 3": (fit3, min(theirs), bare),
        "roots": (roots, min(directed), bare),
        "span": (span, min(lsqr, *directed), bare),
    }

    new = X[: rows_to_score(*A.shape, len(set(y)))]
    separate, qda = fit("separate"), quadratic[0]()
    assert np.mean(separate.predict(new[:2000]) == qda.predict(new[:2000])) > 0.9
    for job, method in [("predict 3", "predict"), ("proba 3", "predict_proba")]:
        calls = [partial(getattr(each, method), new) for each in (separate, qda)]
        times[job] = *race(calls, rounds=2), 0
    return times | linear_contests(X, y, fit())


def rows_to_score(n, d, K):
    """Case 3 costs n K d², so score no more rows than take scikit-learn a fraction of a second."""
    return min(n, int(4e9 // (K * (d + 20) ** 2)))


def linear_contests(X, y, shared):
    """As `contests`, for the jobs that are one matrix product."""
    lda, rule = LDA(solver="eigen").fit(X, y), GaussianDiscriminant().fit(X, y)
    variates, svd = CanonicalVariates().fit(X, y), LDA().fit(X, y)
    new = X[: rows_to_score(*X.shape, len(lda.classes_))]
    assert np.mean(shared.predict(new[:2000]) == lda.predict(new[:2000])) > 0.9
    rule.predict(new[:1])
    time.sleep(0.15)  # until SciPy's threads, which made the models, have stopped spinning

    given, A = np.asarray(new), np.asarray(new, float)
    widen = [] if given.dtype == float else [partial(np.copyto, A, given)]

    def duel(method, model, w, rival=lda):
        calls = [partial(getattr(each, method), new) for each in (model, rival)]
        products = [partial(np.matmul, A, w.T), partial(np.matmul, w, A.T)]
        mine, theirs, *bare = race(calls + products + widen, rounds=6, turn=0.01)
        return mine, theirs, min(bare[:2]) + sum(bare[2:])

    return {
        "predict 2": duel("predict", shared, rule.coef_),
        "proba 2": duel("predict_proba", shared, rule.coef_),
        "decision": duel("decision_function", rule, rule.coef_),
        "transform": duel("transform", variates, variates.canonical_.directions.T),
        # Only this slower solver centres its scores, as we do.
        "centred": duel("transform", variates, variates.canonical_.directions.T, svd),
    }


def random_shape(rng):
    d, K = (int(np.exp(rng.uniform(np.log(2), np.log(most)))) for most in (200, 50))
    return max(int(10 ** rng.uniform(4.5, 6.5)) // d, 3 * d * K), d, K


def entry(mine, theirs, bare):
    return f"{'*' * (mine <= NEAR_BARE * bare)}{theirs / mine:.1f}×"


def tables():
    """Yield a name, rows, labels, and whether to go through the estimators."""
    for shape in [(150, 4, 3), (10**6, 10, 3), (200_000, 50, 10), (20_000, 300, 10)]:
        yield name(shape), *sample(*shape), False
    yield "150 × 4 × 3, estimators", *sample(150, 4, 3), True
    yield "300 × 20 × 5, frame", *as_frame(*sample(300, 20, 5)), False
    yield "100,000 × 20 × 5, frame, estimators", *as_frame(*sample(100_000, 20, 5)), True
    X, y = sample(100_000, 100, 2)
    yield "100,000 × 100 × 2, text", X, in_words(y), False
    X, y = sample(200_000, 20, 5)
    yield "200,000 × 20 × 5, float32", X.astype(np.float32), y, False
    yield "20,000 × 5 × 1,000", *sample(20_000, 5, 1000), False
    rng = np.random.default_rng()  # nothing can have been tuned to these
    for _ in range(2):
        shape = random_shape(rng)
        yield f"{name(shape)}, at random", *sample(*shape), False


def peers():
    jobs, ratios, short = FITS + PREDICTIONS + OTHERS, {}, {}
    row("n × d × K", jobs)
    for label, X, y, estimators in tables():
        times = contests(X, y, estimators)
        for job in jobs:
            mine, theirs, bare = times[job]
            ratios.setdefault(job, []).append(theirs / mine)
            if mine > NEAR_BARE * bare:
                short.setdefault(job, []).append(theirs / mine)
        row(label, [entry(*times[job]) for job in jobs])
    row("geometric mean", [f"{geometric_mean(ratios[job]):.1f}×" for job in jobs])
    print(f"* Within {NEAR_BARE}× of the bare matrix product, so not counted in the least.")

    def judge_least(what, jobs, target):
        at_least(f"{what}, least", min(r for job in jobs for r in short.get(job, [np.inf])), target)

    for what, jobs, mean, least in [
        ("fit and canonical", FITS, 4.5, 2),
        ("predict and predict_proba", PREDICTIONS, 3, 1.5),
    ]:
        everything = [ratio for job in jobs for ratio in ratios[job]]
        at_least(f"{what}, geometric mean", geometric_mean(everything), mean)
        judge_least(what, jobs, least)
    for what, job in zip(
        ["decision_function", "transform", 'restrict="span"'], OTHERS, strict=True
    ):
        judge_least(what, [job], 1.5)


def linear_scores(count=100):
    """Survey many random shapes, and list each that misses the target of 1.5×."""
    jobs = ["predict 2", "proba 2", "decision", "transform", "centred"]
    rng, ratios, misses = np.random.default_rng(), [], []
    row("shapes that fall short", jobs)
    for _ in range(count):
        X, y = sample(*(shape := random_shape(rng)))
        times = list(linear_contests(X, y, dn.fit(X, y)).values())
        ratios.append([theirs / mine for mine, theirs, _ in times])
        misses.append([mine > max(theirs / 1.5, NEAR_BARE * bare) for mine, theirs, bare in times])
        if any(misses[-1]):
            row(name(shape), [entry(*each) for each in times])
    row(f"short, of {count} shapes", np.sum(misses, axis=0).tolist())
    row("least", [f"{least:.1f}×" for least in np.min(ratios, axis=0)])
    row("geometric mean", [f"{geometric_mean(each):.1f}×" for each in np.transpose(ratios)])
    at_most(f"Linear scores, random shapes short, of {count}", np.any(misses, axis=1).sum(), 0, "")

    row("tables of single precision", jobs)
    for shape in [(10**6, 5, 3), (100_000, 50, 10), (10_000, 300, 10)]:
        X, y = sample(*shape)
        times = linear_contests(X.astype(np.float32), y, dn.fit(X, y))
        row(name(shape), [entry(*times[job]) for job in jobs])


def collinear():
    row("one column and another", ["lsqr", "svd"])
    spans = []
    for shape, gap, options in [
        ((100_000, 50, 10), 1e-5, {}),
        ((100_000, 50, 10), 0, {"restrict": "span"}),
        ((10_000, 300, 10), 0, {"restrict": "span"}),
        ((3000, 200, 5), 0, {"restrict": "span"}),
        ((2000, 40, 4), 0, {"restrict": "span"}),
    ]:
        X, y = sample(*shape)
        X[:, -1] = X[:, 0] + gap * X[:, -1]
        rivals = [partial(LDA(solver=solver).fit, X, y) for solver in ("lsqr", "svd")]
        mine, *theirs = race([partial(dn.fit, X, y, **options)], rivals, rounds=2)
        how = f"within {gap:g}" if gap else "equal, span"
        row(f"{name(shape)}, {how}", [f"{t / mine:.1f}×" for t in theirs])
        spans += [] if gap else [min(theirs) / mine]
    at_least('restrict="span" with a column to drop, least', min(spans), 1.5)


def shrinkages():
    (X, y), amounts = sample(2000, 50, 5), np.linspace(0, 0.95, 20).tolist()
    search = GridSearchCV(LDA(solver="lsqr"), {"shrinkage": amounts}, cv=5)

    def choose():
        return min(amounts, key=lambda gamma: dn.leave_one_out(X, y, shrinkage=gamma).error_rate)

    mine, theirs = race([choose], [partial(search.fit, X, y)])
    row("20 shrinkages, 2,000 × 50 × 5", ["ours", "search"])
    row("", [f"{mine:.3f} s", f"{theirs:.3f} s"])
    at_least("20 shrinkages, against 5-fold GridSearchCV", theirs / mine, 5)


def drawn(figure, *arguments):
    figure(*arguments).canvas.draw()
    plt.close("all")


def many_classes():
    def or_refused(call):
        with suppress(ValueError):
            call()

    X, y = sample(18_000, 2, 3000)
    shared, separate = dn.fit(X, y), dn.fit(X, y, "separate")
    jobs = {
        "bayes_error, 3,000 classes, Case 2": partial(dn.bayes_error, shared),
        "    Case 3": partial(dn.bayes_error, separate),
        "regions, 3,000 (refused)": partial(or_refused, partial(plots.regions, separate)),
        "    500, the most, Case 3": partial(
            drawn, plots.regions, dn.fit(*sample(5000, 2, 500), "separate")
        ),
        "leave_one_out, 1,000 × 5 rows, Case 3": partial(
            dn.leave_one_out, *sample(5000, 3, 1000), "separate"
        ),
    }
    times = {label: once(call) for label, call in jobs.items()}
    for label, seconds in times.items():
        row(label, [f"{seconds:.2f} s"])
    at_most("Thousands of classes, slowest", max(times.values()), 10, " s")


def reports():
    for label, data, target in [
        ("the penguins", [dn.datasets.load("penguins")], 1),
        ("100,000 × 20 × 5", sample(100_000, 20, 5), 30),
    ]:
        seconds = once(partial(dn.report, *data))
        row(f"report, {label}", [f"{seconds:.2f} s"])
        at_most(f"report, {label}", seconds, target, " s")


def other_jobs(data, K):
    """Return a call of every public function that `peers` does not time. `data` is X, y or both."""
    X, model, c = data[0], dn.fit(*data), dn.canonical(*data)
    separate, s = dn.fit(*data, covariance="separate"), dn.scatter(*data)
    pair = dn.GaussianClassifier(separate.means[:2], separate.covariance[:2])
    fit, leave_one_out = partial(dn.fit, *data), partial(dn.leave_one_out, *data)
    plain = dn.scatter, dn.manova, dn.dimension_tests, dn.box_m, dn.pairwise, dn.feature_tests
    n = int(s.counts.sum())
    return {
        'fit, "diagonal"': partial(fit, covariance="diagonal"),
        'fit, shrinkage="auto"': partial(fit, shrinkage="auto"),
        **{function.__name__: partial(function, *data) for function in plain},
        "contrast": partial(dn.contrast, *data, weights=np.arange(K) - (K - 1) / 2),
        "canonical_from": partial(dn.canonical_from, s.within, s.between),
        "mahalanobis": partial(model.mahalanobis, X),
        "sample": partial(separate.sample, n, 0),
        "coefficients and boundary": lambda: (separate.coefficients(), pair.boundary(0, 1).kind),
        "hold_out": partial(dn.hold_out, model, *data),
        'leave_one_out, "auto"': partial(leave_one_out, shrinkage="auto"),
        "    Case 3, shrunk": partial(leave_one_out, covariance="separate", shrinkage=0.1),
        "    in families": partial(leave_one_out, groups=np.arange(n) // 3),
        "bayes_error": partial(dn.bayes_error, model),
        "    two classes, and both bounds": lambda: [
            f(pair) for f in (dn.bayes_error, dn.chernoff_bound, dn.bhattacharyya_bound)
        ],
        "plots.canonical, drawn": partial(drawn, plots.canonical, c, *data),
    }


def everything_else():
    X, y = sample(100_000, 20, 5)
    names = tuple(f"x{j}" for j in range(20))
    columns = [
        other_jobs([dn.datasets.load("iris")], 3),
        other_jobs([X[:10_000], y[:10_000]], 5),
        other_jobs([X, y], 5),
        other_jobs(as_frame(X, y), 5),
        other_jobs([dn.datasets.Dataset(X, in_words(y), names, credit="")], 5),
    ]
    row("milliseconds, 20 features, 5 classes", ["iris", "10,000", "100,000", "frame", "Dataset"])
    for job in columns[0]:
        times = race([jobs[job] for jobs in columns], rounds=3, turn=0.02)
        row(job, [f"{1000 * t:.1f}" for t in times])
    with tempfile.TemporaryDirectory() as folder:
        save = partial(dn.report(dn.datasets.load("iris")).save, Path(folder, "report.html"))
        row("Report.save", [f"{1000 * once(save):.1f}"])


def leave_one_out():
    def refits(estimator, X, y):
        for i in range(len(y)):
            estimator.fit(np.delete(X, i, axis=0), np.delete(y, i)).predict(X[[i]])

    row("leave-one-out", ["case 2", "case 3"])
    rivals = {"shared": LDA(solver="lsqr"), "separate": QDA(solver="eigen")}
    X, y = sample(2000, 10, 3)
    pairs = [
        race([partial(dn.leave_one_out, X, y, case)], [partial(refits, rival, X, y)], rounds=1)
        for case, rival in rivals.items()
    ]
    row("2,000 × 10 × 3", [f"{theirs / ours:,.0f}×" for ours, theirs in pairs])
    least = min(theirs / ours for ours, theirs in pairs)
    at_least("leave_one_out, against refitting", least, round(4281 / NOISE))
    for n in (2000, 2_000_000):
        X, y = sample(n, 10, 3)
        times = race([partial(dn.leave_one_out, X, y, case) for case in rivals], rounds=2)
        row(f"    microseconds a row, n = {n:,}", [f"{1e6 * t / n:.2f}" for t in times])
    at_most("leave_one_out, a row of 2,000,000", 1e6 * max(times) / n, 0.19 * NOISE, " µs")


def peak(call):
    tracemalloc.start()
    call()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def fits(X, y, **options):
    jobs = dn.fit, partial(dn.fit, covariance="separate"), dn.canonical
    return [partial(job, X, y, **options) for job in jobs]


def memory():
    X, y = sample(10**6, 50, 10)
    shares = [round(peak(call) / X.nbytes, 3) for call in fits(X, y)]
    row("peak extra memory / input", FITS)
    row("1,000,000 × 50 × 10", [f"{share:.3f}" for share in shares])
    at_most("Extra memory of a fit, over its input", max(shares), 0.025, "")


def wide():
    X, y = sample(100, 20_000, 4)
    row("100 × 20,000 × 4", FITS)
    times, sizes = [], []
    for options in ({"restrict": 20}, {"shrinkage": 0.2}):
        times += race(fits(X, y, **options), rounds=2)
        sizes += [round(peak(call) / 1e6) for call in fits(X, y, **options)]
        row(f"    {options}", [f"{t:.2f} s" for t in times[-3:]])
        row("", [f"{size} MB" for size in sizes[-3:]])
    at_most("Wide data, slowest", max(times), 0.3 * NOISE, " s")
    at_most("Wide data, largest", max(sizes), 89, " MB")


def cost_of_reading(call):
    """Return a call's CPU time, and how far it raises the peak memory of a fresh process."""
    program = (
        "import resource, time, pandas as pd, discnotes.datasets, discnotes as dn\n"
        "def used(): return time.process_time(), resource.getrusage(0).ru_maxrss\n"
        f"before = used(); {call}; print(*(b - a for a, b in zip(before, used())))"
    )
    # The peak is inherited on Linux, so a small process stands between this one and that.
    relay = (
        "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]], check=True)"
    )
    return np.array(subprocess.check_output([sys.executable, "-c", relay, program]).split(), float)


def reading():
    row("read_csv: ours over pandas's", ["CPU time", "memory", "our time"])
    X, y = sample(300_000, 30, 3)
    tables = {
        "300,000 × 30, every digit": (X, y),
        "    four decimals": (X.round(4), y),
        "    whole numbers": ((100 * X).astype(int), y),
        "100 × 10,000": sample(100, 10_000, 3),
    }
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder, "table.csv"))
        calls = f"dn.datasets.read_csv({file!r}, 'kind')", f"pd.read_csv({file!r})"
        for label, (X, y) in tables.items():
            with open(file, "w") as text:  # several times quicker than to_csv
                print(*(f"x{j}" for j in range(X.shape[1])), "kind", sep=",", file=text)
                for values, kind in zip(X.tolist(), in_words(y), strict=True):
                    text.write(f"{','.join(map(repr, values))},{kind}\n")
            rounds = [[cost_of_reading(call) for call in calls] for _ in range(2)]
            ours, theirs = np.min(rounds, axis=0)
            ratios.append(ours / theirs)
            row(label, [*(f"{ratio:.1f}×" for ratio in ratios[-1]), f"{ours[0]:.1f} s"])
    slowest, largest = np.max(ratios[:3], axis=0)
    at_most("read_csv, 300,000 × 30, time over pandas's", slowest, 3, "×")
    at_most("read_csv, 300,000 × 30, memory over pandas's", largest, 2, "×")


def imports():
    first_use = "dn.fit([[0], [1], [3], [5]], list('aabb')).predict([[2]])"
    programs = f"import discnotes as dn; {first_use}", "import numpy, scipy.linalg"
    calls = [partial(subprocess.run, [sys.executable, "-c", text], check=True) for text in programs]
    ours, floor = race(calls, rounds=5)
    row("from start to a first prediction", ["ours", "SciPy's"])
    row("", [f"{ours:.2f} s", f"{floor:.2f} s"])
    at_most("Import and first fit, over importing scipy.linalg", ours / floor, 1.43, "×")


PARTS = {
    part.__name__: part
    for part in (
        peers,
        linear_scores,
        collinear,
        shrinkages,
        reading,
        many_classes,
        reports,
        leave_one_out,
        memory,
        wide,
        imports,
        everything_else,
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)!r}. The parts are {', '.join(PARTS)}.")
    plt.switch_backend("agg")
    print("Ratios are scikit-learn's best time over ours. 2 and 3 are the cases.")
    for part in sys.argv[1:] or PARTS:
        print()
        print(f"({part} took {once(PARTS[part]):.0f} s)")
    print("", *verdicts, sep="\n")
