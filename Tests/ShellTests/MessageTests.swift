import Model
import Support
import TestSupport
import Testing
import TextTools

@testable import Shell

/// Finds the commands, flags, settings and packages that a line of source names, and that do not exist.
private struct Proofreader {
    /// What stands in backquotes without being one of Shelf's commands.
    private static let otherWords: Set<String> = ["backups", "fg", "iconv", "make", "mpv", "shelf"]
    /// Those of SQLite and mpv.
    private static let otherFlags: Set<String> = ["--enable-session", "--ao", "--tls-verify"]

    private let packages: Set<String>

    init() throws {
        let list = try Project.root.appending("Scripts/packages.txt").contents()
        packages = Set(list.split(whereSeparator: { $0.isWhitespace }).map { String($0) })
    }

    func unknownNames(in line: String) -> [String] {
        let parts = line.split(separator: "`", omittingEmptySubsequences: false)
        let quoted: [String] = stride(from: 1, to: parts.count - 1, by: 2).map { String(parts[$0]) }
        let flags: [String] = Self.flags(in: line).filter {
            Command.anyFlag(called: $0) == nil && !Self.otherFlags.contains($0)
        }
        return quoted.filter { !exists($0) } + flags
    }

    private func exists(_ text: String) -> Bool {
        let words: [String] = text.split(separator: " ").map { String($0) }
        guard let first = words.first, Self.isName(first), !Self.otherWords.contains(first) else { return true }
        let last: String = words.last ?? first
        if first == "sudo" {
            // A library is listed by the package of its headers.
            let stem = String(last.prefix(while: { !$0.isNumber }))
            return !Self.isName(last) || !packages.isDisjoint(with: [last, last + "-dev", stem + "-dev"])
        }
        guard let command = Command.find(words)?.command else { return false }
        if words.count > 1, Self.isName(words[1]) {
            if first == "config" { return Setting(rawValue: words[1]) != nil }
            if first == "help" {
                return Command.helpTopics.contains(last) || Command.find(Array(words.dropFirst())) != nil
            }
        }
        return Self.flags(in: text).allSatisfy { command.flag(called: $0) != nil }
    }

    /// Not a placeholder, a row or an interpolation.
    private static func isName(_ word: String) -> Bool {
        word.first?.isLowercase == true && word.allSatisfy { $0.isLowercase || $0.isNumber || $0 == "-" }
    }

    /// A string that is a flag and nothing else is an argument for another program, or a declaration.
    private static func flags(in text: String) -> [String] {
        text.split(separator: " ").compactMap { (word: Substring) -> String? in
            let beginsSentence: Bool = word.hasPrefix("\"--") && isName(String(word.dropFirst(3)))
            guard word.hasPrefix("--") || beginsSentence else { return nil }
            let name = String(word.dropFirst(beginsSentence ? 1 : 0).prefix(while: { $0.isLowercase || $0 == "-" }))
            return isName(String(name.dropFirst(2))) ? name : nil
        }
    }
}

@Test func everyCommandFlagSettingAndPackageThatAMessageNamesExists() throws {
    let proofreader = try Proofreader()
    var walk = FolderWalk()
    try walk.enter(Project.root.appending("Sources"))
    var linesWithNames = 0
    // The reference puts JSON keys in backquotes too.
    for file in walk.files where file.fileExtension == "swift" && file.name != "Reference.swift" {
        for line in try file.contents().split(separator: "\n") where line.contains("`") || line.contains("--") {
            if line.drop(while: { $0 == " " }).hasPrefix("//") { continue }
            linesWithNames += 1
            let unknown = proofreader.unknownNames(in: String(line))
            #expect(unknown.isEmpty, "\(file.name): \(line)")
        }
    }
    #expect(linesWithNames > 100)
}

@Test(arguments: [
    "Run `reindex`.", "Try `dj skip`.", "`index --fix` mends it.", "Add --overwrite to replace it.",
    "\"--every needs a query\"", "Set `config brokers`.", "See `help cake`.", "Run `sudo apt install mpvv`.",
])
func aMessageThatNamesWhatDoesNotExistIsCaught(message: String) throws {
    let unknown = try Proofreader().unknownNames(in: message)
    #expect(unknown.count == 1)
}

@Test func aSummaryNamesASingleThingThatIsLeftOver() throws {
    let shelf = try ShelfProgram()
    for ending in ["aa", "bb", "cc", "dd", "ee", "ff"] { try shelf.scratch.write("odd/a.\(ending)", "x") }
    let folder = try shelf.scratch.write("odd/a.aa", "x").parent.text
    #expect(try shelf.run("import", folder).output.contains("1 .ee and 1 .ff."))
    try shelf.scratch.write("odd/a.gg", "x")
    #expect(try shelf.run("import", folder).output.contains("1 .ee and 2 others."))

    var lines = LineNumbers()
    for number in 1...6 { lines.add(number) }
    #expect(lines.description == "lines 1, 2, 3, 4, 5 and 6")
    lines.add(7)
    #expect(lines.description == "lines 1, 2, 3, 4, 5 and 2 more")
}

@Test func aRefusalNamesWhatFailedAndAdvisesWhatHelps() throws {
    let shelf = try ShelfProgram()
    #expect(try shelf.run("dj", "next").errors.contains("Could not run `dj next`: you are not in a room."))
    #expect(try shelf.run("vote").errors.contains("it needs up or down."))
    #expect(try !shelf.run("doctor", "now", "--fix").errors.contains("in quotes"))
    #expect(try shelf.run("add", "book", "--title", "Tide", "Tables").errors.contains("in quotes"))
    try shelf.json("add", "book", "--title", "Tide Tables")
    #expect(try shelf.run("open", "1").errors.contains("Could not open “Tide Tables”: it has no file."))
    let folder = try shelf.scratch.write("usb/notes.txt", "x").parent.text
    #expect(try shelf.run("restore", folder).errors.contains("it is not itself a backup"))
}
