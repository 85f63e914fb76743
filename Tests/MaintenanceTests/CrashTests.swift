import LibraryStore
import LibraryTestSupport
import Model
import Support
import TestSupport
import Testing

@Suite struct CrashTests {
    /// The seed fixes the random choices. Where in a command a kill lands also depends on the machine's pace.
    @Test func aKillLosesNoAcknowledgedChangeAndLeavesNoHalfOfOne() throws {
        let (wanted, seed) = (KillTrial.allKills, KillTrial.seed)
        let trial = try Trial(seed: seed)
        let start = Deadline.now
        try trial.run(kills: wanted)
        print("\(wanted) kills in \(trial.round) rounds and \(Int(Deadline.now - start)) s, with seed \(seed)")
        for work in Work.allCases {
            let counts = Landing.allCases.map { "\(trial.landings[work]?[$0] ?? 0) \($0.rawValue)" }
            print("  \(work): \(counts.joined(separator: ", "))")
        }
        let late = trial.landings.values.reduce(0) { $0 + ($1[.afterReply] ?? 0) }
        #expect(late * 2 < wanted, "Most kills must land before the command has replied.")
        try trial.checkThatDoctorMendsTheRest()
    }
}

private enum Work: CaseIterable { case importing, editing, downloading, restoring }

private enum Landing: String, CaseIterable {
    case beforeCommit = "before the commit"
    case afterCommit = "between commit and reply"
    case afterReply = "after the reply"
}

/// What the library should hold.
private struct Content: Equatable {
    struct Entry: Equatable {
        var tags: Set<String> = []
        var hasFile: Bool = false
    }

    var books: [String: Entry] = [:]
    var stepCount: Int = 0
}

private final class Trial {
    private(set) var round: Int = 0
    private(set) var landings: [Work: [Landing: Int]] = [:]
    private let shelf: ShelfProgram
    private let server: StandInServer
    private var random: SeededGenerator
    private var content: Content = Content()
    private var backedUp: Content = Content()
    private var ids: [String: Int] = [:]
    /// How long each kind of command is expected to take, in seconds.
    private var spans: [Work: Double] = [:]

    init(seed: UInt64) throws {
        random = SeededGenerator(seed: seed)
        shelf = try ShelfProgram()
        server = try StandInServer { .file(TestPDF(pages: [$0.path, "tide", "ferry"]).bytes, for: $0) }
    }

    func run(kills: Int) throws {
        try play(.importing, killing: false)
        _ = try shelf.backUp()
        backedUp = content
        for work in [Work.editing, .downloading, .restoring] { try play(work, killing: false) }
        var waiting: [Work] = []
        while landings.values.flatMap(\.values).reduce(0, +) < kills {
            if waiting.isEmpty { waiting = Work.allCases.shuffled(using: &random) }
            try play(waiting.removeLast(), killing: true)
        }
    }

    func checkThatDoctorMendsTheRest() throws {
        #expect(try shelf.json("doctor", "--fix")["healthy"].bool == true)
        #expect(try observe(shelf.folder) == content)
    }

    private func play(_ wanted: Work, killing: Bool) throws {
        round += 1
        let lacking = content.books.filter { !$0.value.hasFile }.keys.sorted().shuffled(using: &random)
        let work = wanted == .downloading && lacking.isEmpty ? .importing : wanted
        let (command, changed) = try plan(work, lacking: Array(lacking.prefix(2)))
        let span = spans[work] ?? 0
        let delay = Double.random(in: 0...1, using: &random) * span
        let (wasKilled, hasReplied, seconds) = try shelf.run(command, killingAfter: killing ? delay : nil)
        // The span follows the machine's pace, so that kills reach the end of a command and few come too late.
        spans[work] = !killing ? seconds : hasReplied ? span * 0.85 : span * 1.04

        let found = try observe(shelf.folder)
        try #require(found == changed || found == content && !hasReplied, "Round \(round): \(command)")
        if wasKilled {
            let landing: Landing = hasReplied ? .afterReply : found == content ? .beforeCommit : .afterCommit
            landings[work, default: [:]][landing, default: 0] += 1
        }
        if work == .restoring { try checkSavedState(isNeeded: found != content) }
        content = found
    }

    /// A command, and what the library holds after it.
    private func plan(_ work: Work, lacking: [String]) throws -> (String, Content) {
        var changed = content
        changed.stepCount = min(content.stepCount + 1, Library.undoDepth)
        let tag = "round\(round)"
        switch work {
        case .importing:
            let titles = (1...12).map { "Volume \(round)x\($0)" }
            let feed: [JSON] = titles.enumerated().map {
                ["title": JSON($1), "pdf_url": JSON("\(server.url)/\(round)x\($0).pdf")]
            }
            let list = try shelf.scratch.write("feed.json", JSON.array(feed).text)
            let pdf = try shelf.writePDF("books/\(round).pdf", title: "Copied \(round)", pages: [tag, "harbour"])
            for title in titles { changed.books[title] = Content.Entry(tags: [tag]) }
            changed.books["Copied \(round)"] = Content.Entry(tags: [tag], hasFile: true)
            return ("import '\(list)' '\(pdf)' --copy --tag \(tag)", changed)
        case .editing:
            let old = content.books.values.flatMap(\.tags).min() ?? "none"
            for title in content.books.keys {
                changed.books[title]?.tags.remove(old)
                changed.books[title]?.tags.insert(tag)
            }
            return ("tag kind:book --all --add \(tag) --remove \(old)", changed)
        case .downloading:
            for title in lacking { changed.books[title]?.hasFile = true }
            return ("fetch " + lacking.compactMap { ids[$0].map(String.init) }.joined(separator: " "), changed)
        case .restoring:
            return ("restore '\(shelf.scratch["snapshot"])'", backedUp)
        }
    }

    private func observe(_ folder: LibraryFolder) throws -> Content {
        let library = try Library(folder)
        try library.checkIntegrity()
        try #require(try library.isWordIndexSound())
        var found = Content(stepCount: try library.steps().count)
        let highest = ids.values.max() ?? 0
        try library.forEachItem(library.ids(matching: Query())) { item in
            let file = item.book?.file
            if let file { try #require(Digest.of(file: file.path) == file.hash) }
            try #require(ids[item.title].map { $0 == item.id } ?? (item.id > highest), "An id changed or was reused.")
            ids[item.title] = item.id
            found.books[item.title] = Content.Entry(tags: Set(item.tags), hasFile: file != nil)
        }
        return found
    }

    private func checkSavedState(isNeeded: Bool) throws {
        let saved = try shelf.backups(named: "before-restore")
        try #require(!saved.isEmpty || !isNeeded)
        for snapshot in saved {
            try #require(observe(LibraryFolder(snapshot)) == content)
            try snapshot.remove()
        }
        guard isNeeded else { return }
        // Or every round would be slower than the one before.
        let named = try Library(shelf.folder).ownFileNames()
        for file in try shelf.folder.files.children() where !named.contains(file.name) { try file.remove() }
    }
}
