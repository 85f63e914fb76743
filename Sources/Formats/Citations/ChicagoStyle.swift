import Model
import Support
import TextTools

/// A reference in the author-date style of the Chicago Manual, with its titles as the library has them.
///
///     Vell, Ana, and Bo Tarn. 1999. “Salt.” Coastal Studies 12 (3): 1–29. https://doi.org/10.1000/182.
package struct ChicagoStyle {
    package struct Run: Equatable, Sendable {
        package let text: String
        package let isItalic: Bool
    }

    /// A longer list gives only its first seven.
    private static let mostNames: Int = 10

    private let reference: Reference
    package private(set) var runs: [Run] = []

    package init(_ book: Item) {
        var reference: Reference = Reference(book)
        reference.details = reference.details.mapValues { $0.utf8.count <= Item.addressLimit ? $0.singleLine : "" }
            .filter { !$0.value.isEmpty }
        self.reference = reference
        if makers.isEmpty {
            addTitle()
            sentence(year)
        } else {
            let role: String =
                !reference.authors.isEmpty ? "" : makers.count > 1 || reference.hasOthers ? ", eds." : ", ed."
            sentence(Self.list(makers, inverted: true, hasOthers: reference.hasOthers) + role)
            sentence(year)
            addTitle()
        }
        if reference.kind.isPart { addVolume() } else { addParticulars() }
        sentence(reference.details["doi"].flatMap(DetailRule.doi.tidied).map { "https://doi.org/" + $0 } ?? address)
    }

    /// As a text refers to it: `Vell and Tarn 1999`.
    package var short: String {
        let names: [String] = makers.map(\.surname)
        let when: String = (reference.date.isEmpty ? ", " : " ") + year
        guard let first = names.first else { return reference.title.prefix { $0 != ":" } + when }
        let isMany: Bool = names.count > 3 || reference.hasOthers
        return (isMany ? first + " et al." : Self.joined(names, withComma: names.count > 2)) + when
    }

    /// Its place in a list of references: name by name, so that joint works follow an author's own, and then by year.
    package var sortKey: [Int] {
        let names: [String] = makers.map(\.inverted).nonEmpty ?? [reference.title]
        let parts: [[UInt8]] = names.map(SortKey.of(title:)) + (reference.hasOthers ? [[.max]] : [])
        return parts.flatMap { $0.map(Int.init) + [0] } + [0, reference.date.first ?? .max]
            + SortKey.of(title: reference.title).map(Int.init)
    }

    private var makers: [CitedName] { reference.authors.nonEmpty ?? (reference.kind.isPart ? [] : reference.editors) }
    private var year: String {
        reference.date.first.map { $0 < 0 ? "\(-$0) BCE" : String($0) } ?? reference.details["year"] ?? "n.d."
    }
    private var pages: String? { reference.details["page_range"]?.replacing("-", with: "–") }

    /// A book is not cited by where it was downloaded.
    private var address: String? {
        reference.kind == .book && reference.details["publisher"] != nil ? nil : reference.details["url"]
    }

    private mutating func addTitle() {
        let title: String = reference.title
        guard reference.kind == .book || (reference.kind == .report && reference.container == nil) else {
            return add("“" + Self.stopped(String(title.map { $0 == "“" ? "‘" : $0 == "”" ? "’" : $0 })) + "”")
        }
        add(title, isItalic: true)
        close(after: title)
    }

    /// Of a chapter or a paper.
    private mutating func addVolume() {
        let parts: [String] = [
            reference.editors.nonEmpty.map { "edited by " + Self.list($0) },
            reference.translators.nonEmpty.map { "translated by " + Self.list($0) }, edition,
            reference.details["volume"].map { "vol. " + $0 },
            pages ?? reference.details["chapter"].map { "chap. " + $0 },
        ].compactMap(\.self)
        if let volume = reference.container {
            add("In")
            add(volume, isItalic: true)
            close(after: volume, adding: parts.map { ", " + $0 }.joined())
        } else {
            sentence(parts.joined(separator: ", ").capitalizingFirst)
        }
        sentence(series)
        sentence(imprint)
    }

    private mutating func addParticulars() {
        let details: [String: String] = reference.details
        if !reference.authors.isEmpty { sentence(reference.editors.nonEmpty.map { "Edited by " + Self.list($0) }) }
        sentence(reference.translators.nonEmpty.map { "Translated by " + Self.list($0) })
        if let journal = reference.container {
            add(journal, isItalic: reference.kind == .article)
            let issue: String = details["issue"].map { details["volume"] == nil ? ", no. \($0)" : " (\($0))" } ?? ""
            let number: String = (details["volume"].map { " " + $0 } ?? "") + issue
            close(after: journal, adding: number + (pages.map { (number.isEmpty ? ", " : ": ") + $0 } ?? ""))
            if reference.kind == .article { return }
        }
        if reference.kind == .thesis {
            return sentence(
                [details["subtype"] ?? "Thesis", details["publisher"]].compactMap(\.self).joined(separator: ", "))
        }
        sentence(edition)
        if reference.container == nil { sentence(details["volume"].map { "Vol. " + $0 }) }
        if reference.kind == .report {
            sentence(
                [details["subtype"] ?? details["number"].map { _ in "Report" }, details["number"]].compactMap(\.self)
                    .joined(separator: " "))
        }
        sentence(series)
        sentence(imprint)
    }

    private var series: String? {
        reference.details["series"].map { $0 + (reference.details["series_index"].map { " " + $0 } ?? "") }
    }

    private var imprint: String {
        ["place", "publisher"].compactMap { reference.details[$0] }.joined(separator: ": ")
    }

    /// A first edition goes without saying.
    private var edition: String? {
        guard let text = reference.details["edition"], !["1", "1st", "first"].contains(text.lowercased()) else {
            return nil
        }
        guard let number = Int(text), number > 0 else {
            return text.contains(" ") || text.last == "." ? text : text + " ed."
        }
        let ending: String = (11...13).contains(number % 100) ? "th" : [1: "st", 2: "nd", 3: "rd"][number % 10] ?? "th"
        return "\(number)\(ending) ed."
    }

    private mutating func sentence(_ text: String?) {
        if let text = text?.nonEmpty { add(Self.stopped(text)) }
    }

    private mutating func add(_ text: String, isItalic: Bool = false) {
        if !runs.isEmpty { runs.append(Run(text: " ", isItalic: false)) }
        runs.append(Run(text: text, isItalic: isItalic))
    }

    /// Ends the sentence that a title has begun.
    private mutating func close(after title: String, adding rest: String = "") {
        let ending: String = rest.isEmpty ? (Self.stopped(title) == title ? "" : ".") : Self.stopped(rest)
        runs.append(Run(text: ending, isItalic: false))
    }

    private static func stopped(_ text: String) -> String {
        text.last.map(".?!。？！".contains) == true ? text : text + "."
    }

    private static func list(_ names: [CitedName], inverted: Bool = false, hasOthers: Bool = false) -> String {
        var texts: [String] = names.prefix(names.count > mostNames ? 7 : mostNames).map(\.inReadingOrder)
        var hasComma: Bool = texts.count > 2
        if inverted, let first = names.first {
            hasComma = hasComma || first.inverted != texts[0]
            texts[0] = first.inverted
        }
        guard !hasOthers, names.count <= mostNames else {
            return texts.joined(separator: ", ") + (hasComma || texts.count > 1 ? ", et al." : " et al.")
        }
        return joined(texts, withComma: hasComma)
    }

    private static func joined(_ texts: [String], withComma: Bool) -> String {
        guard texts.count > 1, let last = texts.last else { return texts.joined() }
        return texts.dropLast().joined(separator: ", ") + (withComma ? ", and " : " and ") + last
    }
}
