import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Context {
    /// Calls a use case, and again after each of its questions has been put to the user. With nobody to ask, a
    /// question is a failure, except that the likeliest lyrics are taken and `undo` goes ahead.
    /// - Parameter verb: Begins the question whether all matches are meant, such as `Remove`.
    func answering<Result>(_ verb: String = "Take", _ useCase: (Session) throws -> Result) throws -> Result {
        while true {
            do { return try useCase(session) } catch let question as Question { try answer(question, verb: verb) }
        }
    }

    private func answer(_ question: Question, verb: String) throws {
        switch question {
        case .whichItem(let ambiguity):
            guard canAsk else { throw ambiguity.failure }
            try list(ambiguity, numbered: true)
            operation.answer(ambiguity, with: [ambiguity.listed[try console.choose(among: ambiguity.listed.count)].id])
        case .whetherAll(let ambiguity):
            guard canAsk else { throw ambiguity.failure }
            try list(ambiguity, numbered: false)
            guard try console.confirm("\(verb) these \(ambiguity.ids.count.grouped)?") else { throw Failure.cancelled }
            operation.answer(ambiguity, with: ambiguity.ids)
        case .whichLyrics(let choice):
            operation.answer(choice, with: choice.versions[canAsk ? try choose(among: choice.versions) : 0])
        case .whichRecord(let choice): operation.answer(choice, with: try choose(from: choice))
        case .whetherToUndo(let step):
            if mode == .shell && canAsk {
                console.notice("The last change was made by another Shelf: \(step.description).")
                guard try console.confirm("Take it back?") else { throw Failure.cancelled }
            }
            operation.agreeToUndo(step)
        case .password(let book, let failure, let isRetry):
            guard canAsk else { throw failure }
            let question: String = isRetry ? "That is not it. Password:" : "\(book.title.quoted) is locked. Password:"
            operation.answer(typedPassword: try console.askForSecret(question))
        }
    }

    private func list(_ ambiguity: Ambiguity, numbered: Bool) throws {
        let facts: [String] = ambiguity.listed.map(ambiguity.facts)
        let hasFacts: Bool = facts.contains { !$0.isEmpty }
        let columns: [Table.Column] =
            [.number(), .fixed, .text(atLeast: 16, weight: 2), .text(atLeast: 10).optional]
            + (hasFacts ? [.text(atLeast: 20, weight: 2)] : [])
        let unlisted = ambiguity.ids.count - ambiguity.listed.count
        try Table.print(columns, indent: 2, on: console) { table in
            for (position, item) in ambiguity.listed.enumerated() {
                let number: StyledText = numbered ? StyledText("\(position + 1))", .bold) : item.markedID
                let cells: [StyledText] = [
                    number, StyledText(item.kind.rawValue, .dim), StyledText(item.title), StyledText(item.byline, .dim),
                ]
                try table.row(cells + (hasFacts ? [StyledText(facts[position], .dim)] : []))
            }
            if unlisted > 0 { try table.line("  \("…and \(unlisted.grouped) more", .dim)") }
        }
    }

    private func choose(among versions: [FoundLyrics]) throws -> Int {
        try Table.print([.number()] + LyricsView.columns, indent: 2, on: console) { table in
            for (number, found) in zip(1..., versions) {
                try table.row([StyledText("\(number))", .bold)] + LyricsView(found: found).cells)
            }
        }
        return try console.choose(among: versions.count)
    }

    /// The position of the chosen one. With nobody to ask, only a sure match is taken.
    private func choose(from choice: RecordChoice) throws -> Int? {
        guard canAsk else { return choice.isFirstSure ? 0 : nil }
        try console.say("Open Library has these for \(choice.book.headline):")
        try LookupView.list(choice.candidates, on: console)
        return try console.choose(among: choice.candidates.count)
    }
}
