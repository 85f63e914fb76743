import Support
import TextTools

/// `Indexing pages  ━━━━━━──────  52%  0:07 left`, on a terminal, once the work has taken long enough to need it.
package final class ProgressBar {
    private static let delay: Double = 0.15
    private static let interval: Double = 0.08

    private let console: Console
    private var task: String = ""
    private var started: Double = Deadline.now
    private var nextDraw: Deadline = Deadline(in: ProgressBar.delay)

    package init(on console: Console) { self.console = console }

    deinit { console.clearStatus() }

    package func show(_ progress: Progress) {
        if progress.task != task {
            task = progress.task
            started = Deadline.now
        }
        guard nextDraw.hasPassed else { return }
        nextDraw = Deadline(in: Self.interval)
        guard let fraction = progress.fraction else { return console.showStatus("\(task)… \(progress.detail, .dim)") }
        let elapsed = Deadline.now - started
        let left = elapsed > 1 && fraction > 0.01 ? "  \((elapsed * (1 - fraction) / fraction + 1).asClock) left" : ""
        let figures = "\(Int(fraction * 100))%".padded(to: 4) + left
        let length = (console.size.columns - task.displayWidth - 20).clamped(to: 5...24)
        let filled = Int(fraction * Double(length))
        let done = String(repeating: "━", count: filled)
        let rest = String(repeating: "─", count: length - filled)
        console.showStatus("\(task)  \(done, .cyan)\(rest, .dim)  \(figures)  \(progress.detail, .dim)")
    }
}
