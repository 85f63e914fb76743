import Markup
import Model
import Support
import TextTools

/// What a file says about itself, as it says it. `facts` tidies it and leaves out what only stands for "not set".
struct BookMetadata {
    private static let longestDetail: Int = 500
    private static let longestDescription: Int = 20_000
    private static let mostNames: Int = 100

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
        return facts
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
        let subject = subject.singleLine(atMost: longestDetail)
        let isHeading = subject.contains(" -- ") || subject.contains(" / ")
        return isHeading
            ? [subject.filter { $0 != "," }] : subject.split(separator: ";").flatMap { Item.split(tags: String($0)) }
    }

    /// Only one whose check digit is right, since many identifiers are other numbers of the same length.
    private static func isbn(in identifier: String) -> String? {
        let bare = String(identifier.prefix(80)).uppercased().replacing("URN:", with: "").replacing("ISBN", with: "")
            .filter { !$0.isWhitespace && $0 != "-" && $0 != ":" }
        let digits = bare.utf8.compactMap { $0.isDigit ? Int($0) - 0x30 : $0.equals("X") ? 10 : nil }
        guard digits.count == bare.utf8.count, !digits.dropLast().contains(10), Set(digits).count > 1 else {
            return nil
        }
        if digits.count == 10 { return zip(digits, 1...).map(*).reduce(0, +).isMultiple(of: 11) ? bare : nil }
        guard digits.count == 13, bare.hasPrefix("978") || bare.hasPrefix("979") else { return nil }
        return zip(digits, 0...).map { $0 * ($1 % 2 * 2 + 1) }.reduce(0, +).isMultiple(of: 10) ? bare : nil
    }

    private static func doi(in identifier: String) -> String? {
        let bare = identifier.trimmed.trimmingPrefix("urn:").trimmingPrefix("doi:").trimmingPrefix("https://doi.org/")
        return bare.hasPrefix("10.") && bare.contains("/") ? String(bare) : nil
    }
}
