import Model
import Support
import TextTools

/// A book as bibliographies see it. The readers make one of each entry, and the writers take one.
struct Reference {
    var title: String = ""
    var authors: [CitedName] = []
    var editors: [CitedName] = []
    var translators: [CitedName] = []
    /// Whether more people made it than are named.
    var hasOthers: Bool = false
    /// The year, the month and the day, as far as they are known.
    var date: [Int] = []
    /// Under the names that an item has for them. `year` is among them only if it is no number.
    var details: [String: String] = [:]
    var tags: [String] = []

    init() {}

    init(_ book: Item) {
        details = book.details
        let subtitle: String? = details["subtitle"].flatMap {
            book.title.folded.contains($0.folded) ? nil : $0.singleLine
        }
        title = book.title + (subtitle.map { (book.title.last.map("?!:".contains) == true ? " " : ": ") + $0 } ?? "")
        tags = book.tags
        hasOthers = details["et_al"] != nil
        let filed: [String: CitedName] = Self.list(details["filed_as"]).reduce(into: [:]) { filed, text in
            let name: CitedName = CitedName(filed: text)
            filed[name.inReadingOrder.nameKey] = name
        }
        func names(_ texts: [String]) -> [CitedName] {
            texts.map { (filed.isEmpty ? nil : filed[$0.nameKey]) ?? CitedName($0) }
        }
        var credited: [String] = book.creators
        if let last = credited.last, last.hasSuffix(" et al.") {
            credited[credited.count - 1] = String(last.dropLast(7))
            hasOthers = true
        }
        authors = names(credited)
        editors = names(Self.list(details["editor"]))
        translators = names(Self.list(details["translator"]))
        // A book that has only editors is listed under them.
        if authors.map(\.inReadingOrder.nameKey) == editors.map(\.inReadingOrder.nameKey), !kind.isPart { authors = [] }
        let day: [Int] = Self.date(in: details["published"] ?? "")
        let year: [Int] = Self.date(in: details["year"] ?? "")
        date = year.isEmpty || year.first == day.first ? day : year
        if !date.isEmpty { details["year"] = nil }
        details["url"] = (details["url"] ?? book.url).map(Address.withoutLogin)
    }

    var kind: ReferenceKind {
        guard let type = details["type"] else {
            return details["journal"] != nil ? .article : details["published_in"] != nil ? .chapter : .book
        }
        // A catalogue's `type` may be a binding.
        return ReferenceKind(rawValue: type.lowercased()) ?? (details["isbn"] == nil ? .document : .book)
    }

    /// The journal, volume or site that it is in.
    var container: String? {
        kind == .book ? nil : details["journal"] ?? details["published_in"] ?? (kind == .paper ? details["event"] : nil)
    }

    /// Without files.
    var item: Item {
        var all: [String: String] = details
        if let year = date.first { all["year"] = String(year) }
        if date.count > 1 { all["published"] = isoDate }
        func list(_ names: [String]) -> String? { names.uniqued().joined(separator: "; ").nonEmpty }
        all["editor"] = list(editors.map(\.shown))
        all["translator"] = list(translators.map(\.shown))
        let unusual: [CitedName] = (authors + editors + translators).filter {
            let guess: CitedName = CitedName($0.shown)
            return (guess.surname, guess.given, guess.suffix) != ($0.surname, $0.given, $0.suffix)
        }
        all["filed_as"] = list(unusual.map(\.filed))
        all["et_al"] = hasOthers ? "yes" : nil
        var book: Book = Book(authors: (authors.nonEmpty ?? (kind.isPart ? [] : editors)).map(\.shown))
        // The address is mostly that of a page about the work, which `fetch` could not use.
        if let url = all["url"], Address.isWeb(url), Address.namesBook(url) {
            book.url = url
            all["url"] = nil
        }
        return Item(title: title, content: .book(book), tags: tags, details: all)
    }

    var isoDate: String {
        zip(date, [4, 2, 2]).map { $0 < 0 ? String($0) : $0.zeroPadded(to: $1) }.joined(separator: "-")
    }

    /// Of `1999-03-09`, `1999/2001`, `-50` or `c1999`. Empty if there is no year in it.
    static func date(in text: String) -> [Int] {
        if let year = Int(text), (-9999...9999).contains(year) { return year == 0 ? [] : [year] }
        let runs = text.utf8.prefix(100).split { !$0.isDigit }.map { String(decoding: $0, as: UTF8.self) }
        guard let first = runs.first(where: { $0.count == 4 }), let year = Int(first), year > 0 else { return [] }
        guard text.hasPrefix(first + "-") || text.hasPrefix(first + "/") else { return [year] }
        return valid(date: [year] + runs.dropFirst().prefix(2).prefix { $0.count <= 2 }.compactMap { Int($0) })
    }

    /// As much of it as is a date.
    static func valid(date parts: [Int]) -> [Int] {
        guard let year = parts.first, year != 0, (-9999...9999).contains(year) else { return [] }
        let longer: [Int]? = [3, 2].lazy.map { Array(parts.prefix($0)) }.first { date in
            year >= 1000 && date.count > 1
                && DetailRule.date.tidied(date.map { String($0) }.joined(separator: "/")) != nil
        }
        return longer ?? [year]
    }

    private static func list(_ text: String?) -> [String] { text?.singleLine.fields(separatedBy: ";") ?? [] }
}

/// What programs write in any form, put as the library has it.
extension Reference {
    /// Call once the details are there.
    mutating func tidyDetails() {
        let address: String? = details["url"].flatMap { $0.contains("doi.org/") ? $0 : nil }
        details["doi"] = (details["doi"] ?? address).flatMap(DetailRule.doi.tidied) ?? details["doi"]
        if let pages = details["page_range"] {
            details["page_range"] =
                pages.split(omittingEmptySubsequences: true) { "-–—‐".contains($0) }.map(\.trimmed)
                .joined(separator: "-").nonEmpty
        }
        if kind == .book || kind == .thesis, details["pages"] == nil, let count = details["page_range"],
            Int(count) != nil
        {
            details["pages"] = count
            details["page_range"] = nil
        }
        if let text = details.removeValue(forKey: "isbn") { take(isbns: text) }
    }

    /// Keeps a field for which Shelf has no name of its own.
    mutating func keep(_ value: String, ofField field: String) {
        let name: String = FieldNames.typable(field)
        let isTaken: Bool =
            DetailEdit.isReserved(name) || name.hasPrefix("other_") || details[name] != nil
            || ["status", "finished", "key", "type", "pages"].contains(name)
        details[isTaken ? "bib_" + name : name] = value.nonEmpty
    }

    private mutating func take(isbns text: String) {
        let numbers: [String] = (ISBN.all(in: text) ?? []).filter { Item.key(ofISBN: $0) != nil }
        let isISSN: Bool = numbers.isEmpty && text.utf8.count { $0.isDigit || $0.equals("X") } == 8
        if isISSN && (details["issn"] ?? text) == text {
            details["issn"] = text
        } else if kind.isPart || kind == .article {
            // It is that of the volume, and must not join this to the volume or to its other parts.
            details["published_in_isbn"] = numbers.joined(separator: ", ").nonEmpty ?? text
        } else {
            details["isbn"] = numbers.first ?? text
            details["other_isbns"] = numbers.dropFirst().joined(separator: ", ").nonEmpty
        }
    }
}
