import Model
import Support
import Terminal
import TextTools

extension Console {
    private static let mostProblemsShown: Int = 20

    func report(_ problems: [Problem]) {
        let shown = isErrorTerminal ? problems.firstNamed(Self.mostProblemsShown) : problems[...]
        for problem in shown {
            let place = problem.source + (problem.line.map { ", line \($0)" } ?? "")
            let isNamedAlready = problem.line == nil && problem.message.contains(problem.source)
            notice("\("✗", .red) \(isNamedAlready ? "" : place + ": ")\(problem.message)", hanging: 2)
        }
        if problems.count > shown.count {
            hint("…and \((problems.count - shown.count).grouped) more. --json lists them all.")
        }
    }
}
