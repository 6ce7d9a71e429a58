"""The pass's own time and memory against the number of cases."""

from pathlib import Path

from ..context import Context, run_with_peak, write
from ..report import ratio, table
from ..switches.time_report import pass_seconds
from ..switches.workload import scattered_keys

SIZES = (3_000, 30_000, 300_000)
KINDS = ("value", "dispatch", "address")


def module(kind: str, count: int) -> str:
    keys = scattered_keys(count)
    lines = ['target triple = "x86_64-unknown-linux-gnu"']
    result, values = "i32", [str(key % 65521) for key in keys]
    if kind == "address":
        rows = ", ".join(f"ptr inttoptr (i64 {key} to ptr)" for key in keys)
        lines.append(f"@rows = internal constant [{count} x ptr] [{rows}]")
        result, values = "ptr", [
            f"getelementptr inbounds (ptr, ptr @rows, i64 {row})"
            for row in range(count)]
    lines += [f"define {result} @lookup(i32 %key) {{", "entry:",
              "  switch i32 %key, label %exit [",
              *(f"    i32 {key}, label %case{key}" for key in keys), "  ]"]
    for key in keys:
        lines.append(f"case{key}:")
        if kind == "dispatch":
            lines.append(f'  call void asm sideeffect "# {key}", ""()')
        lines.append("  br label %exit")
    edges = "".join(f", [{value}, %case{key}]"
                    for key, value in zip(keys, values))
    return "\n".join([*lines, "exit:",
                      f"  %r = phi {result} [zeroinitializer, %entry]{edges}",
                      f"  ret {result} %r", "}\n"])


def module_path(context: Context, kind: str, count: int) -> Path:
    return context.work_dir / "scaling" / f"{kind}-{count}.ll"


def prepare(context: Context) -> None:
    context.build("PerfectSwitch")
    for kind in KINDS:
        for count in SIZES:
            write(module_path(context, kind, count), module(kind, count))


def run_pass(context: Context, path: Path, name: str) -> tuple[float, float]:
    """The seconds in the plugin, and the peak MiB of all of opt."""
    report = path.with_suffix(".times")
    report.unlink(missing_ok=True)
    _, peak = run_with_peak([
        context.tool("opt"), path, f"-load-pass-plugin={context.plugin}",
        f"-passes={name}", "-disable-output", "-disable-verify",
        "-time-passes", f"-info-output-file={report}"])
    return pass_seconds(report), peak


def measure(context: Context) -> dict[str, str]:
    rows = []
    for kind in KINDS:
        last = 0.0
        for count in SIZES:
            path = module_path(context, kind, count)
            rounds = 1 if count == SIZES[-1] else 5
            seconds, peak = min(run_pass(context, path, "perfect-switch")
                                for _ in range(rounds))
            _, idle = run_pass(context, path, "no-op-module")
            rows.append([kind, f"{count:,}", f"{seconds * 1000:.1f}",
                         ratio(seconds / last) if last else "",
                         f"{peak - idle:.0f}"])
            last = seconds
    return {"scaling": table(["Kind", "Cases", "Milliseconds",
                              "Against a tenth of the cases",
                              "Added peak memory, MiB"], rows)}
