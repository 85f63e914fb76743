import Model
import Support
import TextTools

/// Finds a book's own ISBN and DOI in its first pages. A wrong number would fetch another book's record, so one that
/// may be of a cited or advertised work is left.
struct Imprint {
    private enum Confidence: Comparable {
        /// After other words that do not speak against it.
        case plausible
        /// In a line of its own.
        case alone
        /// The same on a copyright page, or where a paper says how to cite it.
        case stated
    }

    private static let mostPages: Int = 10
    /// In bytes. Pages before the copyright page are mostly bare.
    private static let fullPage: Int = 1500
    private static let mostFullPages: Int = 3
    /// A paper may have a cover sheet.
    private static let lastPageOfPaperHead: Int = 2
    private static let lastPageWithoutImprint: Int = 4
    private static let mostLines: Int = 400
    private static let longestLine: Int = 3000
    /// More ISBNs on one page are a list of books, and not of one book's bindings.
    private static let mostBindings: Int = 6
    private static let mostSeconds: Double = 2

    private var isbn: String?
    private var doi: String?
    /// An ISBN on a page that is no copyright page, which one that is may yet overrule.
    private var isProvisional: Bool = false
    /// Lines that have not been searched for a heading of references, which matters only once a number follows.
    private var unread: [String] = []
    private var hasPassedReferences: Bool = false

    /// `isbn` and `doi`, where they are found.
    /// - Parameter isSlow: Whether a page costs enough that it pays to stop where the front matter seems to have ended.
    static func details(pageCount: Int, isSlow: Bool = false, lines: (Int) -> [String]) -> [String: String] {
        var imprint: Imprint = Imprint()
        var fullPages: Int = 0
        let deadline: Deadline = Deadline(in: mostSeconds)
        for number in stride(from: 1, through: min(pageCount, mostPages), by: 1) where !deadline.hasPassed {
            let page: [String] = Array(lines(number).prefix(mostLines))
            let text: [UInt8] = Array(page.joined().utf8)
            if PrintedNumber.mayBe(in: text) { imprint.read(page, number: number) }
            imprint.unread += page
            if isSlow && text.count > fullPage { fullPages += 1 }
            if fullPages == mostFullPages || (imprint.isbn != nil && !imprint.isProvisional) { break }
        }
        return ["isbn": imprint.isbn, "doi": imprint.doi].compactMapValues { $0 }
    }

    private static func printed(_ texts: [String]) -> [PrintedLine] {
        texts.compactMap { $0.singleLine(atMost: longestLine).nonEmpty }.map { PrintedLine($0) }
    }

    private mutating func read(_ texts: [String], number: Int) {
        let lines: [PrintedLine] = Self.printed(texts)
        let text: [UInt8] = Array(lines.map(\.bytes).joined(separator: [0x0A]))
        let isbns: [PrintedNumber] = PrintedNumber.isbns(in: text)
        let dois: [PrintedNumber] = doi == nil ? PrintedNumber.dois(in: text) : []
        guard !isbns.isEmpty || !dois.isEmpty else { return }
        let earlier: [PrintedLine] = Self.printed(unread)
        unread = []
        // A page of contents names the references too, and there only a heading with entries after it counts.
        if !hasPassedReferences, let heading = earlier.firstIndex(where: \.headsReferences) {
            hasPassedReferences =
                !earlier[..<heading].contains(where: \.headsContents)
                || (earlier[heading...] + lines).contains(where: \.isCitation)
        }
        let page: Leaf = Leaf(lines: lines, text: text, startsInList: hasPassedReferences)
        let own: [(PrintedNumber, Confidence)] = page.rated(isbns)
        if number <= Self.lastPageOfPaperHead || (page.isImprint && !own.isEmpty) {
            let keys: [PrintedNumber] = Self.best(page.rated(dois))
            // The DOIs of a paper's figures begin with its own.
            let shortest: PrintedNumber? = keys.min { $0.key.count < $1.key.count }
            doi =
                doi ?? shortest.flatMap { first in keys.allSatisfy { $0.key.hasPrefix(first.key) } ? first.value : nil }
        }
        let count: Int = Set(isbns.map(\.key)).count
        guard !page.isOfPaper, !isOfChapter, let first = Self.best(own).first else { return }
        guard page.isImprint ? count <= Self.mostBindings : count == 1 && number <= Self.lastPageWithoutImprint,
            page.isImprint || (isbn == nil && own.contains { $1 == .alone })
        else { return }
        isbn = own.map(\.0).first { $0.key == first.key && $0.value.count == 13 }?.value ?? first.value
        isProvisional = !page.isImprint
    }

    /// As in `10.1000/978-0-306-40615-7_4`.
    private var isOfChapter: Bool {
        guard let parts = doi?.split(separator: "_"), parts.count > 1 else { return false }
        return parts.last.flatMap { Int($0) } != nil
    }

    private static func best(_ numbers: [(PrintedNumber, Confidence)]) -> [PrintedNumber] {
        let most: Confidence? = numbers.map(\.1).max()
        return numbers.filter { $1 == most }.map(\.0)
    }

    private struct Leaf {
        let isImprint: Bool
        /// The ISBN on a paper's first page is that of the proceedings.
        let isOfPaper: Bool
        private let lines: [PrintedLine]
        private let text: [UInt8]
        /// For each line, whether it is under a heading of references or of other books.
        private var isListed: [Bool] = []

        init(lines: [PrintedLine], text: [UInt8], startsInList: Bool) {
            self.lines = lines
            self.text = text
            isOfPaper = lines.contains { $0.words.first == "abstract" }
            var isInList: Bool = startsInList
            var isInReferences: Bool = false
            var isInContents: Bool = false
            var hasNotice: Bool = false
            for line in lines {
                isInContents = isInContents || line.headsContents
                isInReferences = isInReferences || (line.headsReferences && !isInContents)
                // An entry may well say who published it, so only a claim of copyright ends a list.
                let endsList: Bool = line.claimsCopyright && !line.isCitation && !isInReferences
                isInList = !endsList && (isInList || line.headsReferences || line.headsOtherBooks)
                hasNotice = hasNotice || (line.isImprint && !line.isCitation && !isInList)
                isListed.append(isInList)
            }
            isImprint = hasNotice
        }

        func rated(_ numbers: [PrintedNumber]) -> [(PrintedNumber, Confidence)] {
            numbers.compactMap { number in confidence(in: number).map { (number, $0) } }
        }

        private func confidence(in number: PrintedNumber) -> Confidence? {
            let before: ArraySlice<UInt8> = text[..<number.range.lowerBound]
            let row: Int = before.count { $0 == 0x0A }
            guard isListed[safe: row] == false else { return nil }
            let lineStart: Int = before.lastIndex(of: 0x0A).map { $0 + 1 } ?? 0
            let lead: PrintedLine = PrintedLine(bytes: before[lineStart...].suffix(200))
            let above: ArraySlice<PrintedLine> = lines[..<row].suffix(3)
            let remark: ArraySlice<UInt8> = text[number.range.upperBound...].prefix(16).prefix { $0 != 0x0A }
            let lower: [UInt8] = (text[number.range] + remark).map(\.lowercased)
            if ["(set", "set)", "(series"].contains(where: { lower.contains(run: $0) }) { return nil }
            if ([lead] + above).contains(where: \.announcesOwnCitation) && !lead.namesOtherWork { return .stated }
            // A journal's running head, at the very top, is worded like a citation.
            let entry: [PrintedLine] = ([lead] + above.reversed()).prefix { !$0.isImprint }
            let isHead: Bool = row < 2 && !lead.isProse
            if entry.contains(where: { isHead ? $0.isNumberedEntry : $0.isCitation }) { return nil }
            let opening: PrintedLine? = above.last.flatMap { $0.runsOn || (!lead.isBare && $0.isProse) ? $0 : nil }
            if lead.namesOtherWork || (opening?.namesOtherWork == true && !lead.isImprint) { return nil }
            let isInSentence: Bool = opening.map { ($0.runsOn || lead.runsOn) && $0.isProse && !$0.isImprint } == true
            let isBracketed: Bool = lead.bytes.count { $0.equals("(") } > lead.bytes.count { $0.equals(")") }
            if isInSentence || (isBracketed && !lead.isImprint) { return nil }
            if lead.isBare { return isImprint ? .stated : .alone }
            return lead.isImprint || !lead.isProse ? .plausible : nil
        }
    }
}

extension DocumentFacts {
    /// Adds what the first pages give and the file's own description lacks.
    mutating func notePrintedNumbers(of engine: any DocumentEngine) {
        guard !engine.hasDRM, details["isbn"] == nil else { return }
        let found: [String: String] = Imprint.details(
            pageCount: engine.pageCount, isSlow: !(engine is any FlowEngine), lines: engine.plainLines)
        for (name, value) in found where details[name] == nil {
            details[name] = value
            printedDetails.append(name)
        }
        printedDetails.sort()
    }
}
