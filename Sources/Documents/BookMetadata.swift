import Markup
import Model
import Support
import TextTools

/// What a file says about itself, as it says it. `facts` tidies it and leaves out what only stands for "not set".
struct BookMetadata {
    private static let longestDetail: Int = 500
    private static let longestDescription: Int = 20_000
    static let mostNames: Int = 100

    var title: String = ""
    var subtitle: String = ""
    var authors: [String] = []
    var translators: [String] = []
    var language: String = ""
    /// Of any kind. The first ISBN and the first DOI among them are kept.
    var identifiers: [String] = []
    var publisher: String = ""
    var date: String = ""
    /// Text or HTML.
    var description: String = ""
    var subjects: [String] = []
    var series: String = ""
    var seriesIndex: String = ""

    func facts(of source: DocumentSource, pageCount: Int?) -> DocumentFacts {
        let ownTitle = Titles.fromPackage(title)
        var facts = DocumentFacts(
            format: source.format, pageCount: pageCount, title: ownTitle ?? Titles.fromName(of: source.path),
            authors: Self.names(authors))
        facts.isTitleFromName = ownTitle == nil
        facts.tags = subjects.prefix(Self.mostNames).flatMap(Self.tags).uniqued(by: \.folded)
        let tagCount: Int = max(subjects.count, facts.tags.count)
        facts.tags = Array(facts.tags.prefix(Self.mostNames))
        let isLanguageSet = !["und", "unknown", "zxx"].contains(language.trimmed.lowercased())
        let details: [String: String?] = [
            "subtitle": subtitle, "translator": Self.names(translators), "language": isLanguageSet ? language : nil,
            "isbn": identifiers.lazy.compactMap(Self.isbn).first, "doi": identifiers.lazy.compactMap(Self.doi).first,
            "publisher": publisher.trimmed == "Unknown" ? nil : publisher, "published": day, "series": series,
            "series_index": series.trimmed.isEmpty ? nil : position,
        ]
        facts.details = details.compactMapValues { $0?.singleLine(atMost: Self.longestDetail).nonEmpty }
        let prose = String(description.unicodeScalars.prefix(Self.longestDescription))
        facts.details["description"] = (prose.paragraphsOfHTML ?? prose.singleLine).tidyLines.nonEmpty
        facts.notices = notices(ofCutsIn: details, tagCount: tagCount)
        return facts
    }

    private func notices(ofCutsIn details: [String: String?], tagCount: Int) -> [String] {
        let lists: [(String, Int)] = [
            ("authors", authors.count), ("translators", translators.count), ("subjects", tagCount),
        ]
        let texts: [(name: String, text: String, most: Int)] =
            [("title", title.singleLine, Titles.longestTitle), ("description", description, Self.longestDescription)]
            + details.sorted { $0.key < $1.key }.map { ($0.key, $0.value ?? "", Self.longestDetail) }
        let ofLists: [String] = lists.filter { $0.1 > Self.mostNames }.map { Self.notice(ofCutList: $0.0) }
        return ofLists + texts.compactMap { Self.notice(ofCutting: $0.text, named: $0.name, to: $0.most) }
    }

    static func notice(ofCutList name: String) -> String { "Only the first \(mostNames) of its \(name) are kept." }

    /// Nil if the text is short enough.
    static func notice(ofCutting text: String, named name: String, to most: Int) -> String? {
        guard text.utf8.count > most && text.trimmed.unicodeScalars.count > most else { return nil }
        return "Only the first \(most.grouped) characters of its \(name) are kept."
    }

    /// calibre writes the year 101 for no date.
    private var day: String? {
        guard case .text(let day) = FieldType.date.key(for: date.trimmed) else { return date }
        return day.hasPrefix("0") ? nil : day
    }

    /// `1.0` and `01` are both 1, and `2.2.1` stays.
    private var position: String {
        Double(seriesIndex.trimmed).flatMap { Int(exactly: $0) }.map(String.init) ?? seriesIndex
    }

    private static func names(_ names: [String]) -> String {
        names.prefix(mostNames).compactMap { Titles.authors(fromMetadata: $0.singleLine).nonEmpty }.uniqued()
            .joined(separator: "; ")
    }

    /// A tag holds no comma. In a library's heading, such as `London (England), 1890 -- Drama`, it parts no tags.
    private static func tags(ofSubject subject: String) -> [String] {
        subject.singleLine(atMost: longestDescription).split(separator: ";").flatMap { part in
            Item.split(tags: isHeading(part) ? String(part).filter { $0 != "," } : String(part))
        }.map { $0.singleLine(atMost: longestDetail) }
    }

    /// It has subdivisions, the years of a life, or a comma that brackets explain or enclose.
    private static func isHeading(_ subject: Substring) -> Bool {
        let hasYears = subject.split(separator: ",").dropFirst().contains { part in
            let rest = part.drop { $0 == " " }
            let year = rest.prefix(while: \.isNumber)
            return (3...4).contains(year.count) && ["-", "–", "?"].contains(rest.dropFirst(year.count).first ?? " ")
        }
        return hasYears || ["--", " / ", "(Fictitious", "(Legendary"].contains { subject.contains($0) }
            || subject.drop { $0 != "(" }.prefix { $0 != ")" }.contains(",")
    }

    /// Only one whose check digit is right, since many identifiers are other numbers of the same length.
    private static func isbn(in identifier: String) -> String? {
        let bare = String(identifier.prefix(80)).uppercased().replacing("URN:", with: "")
            .replacing("ISBN-13", with: "").replacing("ISBN-10", with: "").replacing("ISBN13:", with: "")
            .replacing("ISBN10:", with: "").replacing("ISBN", with: "")
            .filter { !$0.isWhitespace && $0 != "-" && $0 != ":" }
        return bare.isASCII ? DetailRule.isbn.tidied(bare) : nil
    }

    private static func doi(in identifier: String) -> String? {
        let bare = identifier.trimmed.trimmingPrefix("urn:").trimmingPrefix("doi:").trimmingPrefix("https://doi.org/")
        return bare.hasPrefix("10.") && bare.contains("/") ? String(bare) : nil
    }
}
