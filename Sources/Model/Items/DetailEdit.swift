import Support
import TextTools

/// A value that the user gives to a detail. It cannot be made without being checked.
///
///     try DetailEdit("rating", "4.5").apply(to: &item)
package struct DetailEdit: Equatable, Sendable {
    /// Details that Shelf knows of.
    package static let usualNames: [String] = (FieldNames.usualDetails + ["isbn", "doi", "notes"])
        .filter { $0 != "url" }.uniqued().sorted()

    /// What an item has apart from its details, or a query reads otherwise, with the way to change it.
    private static let otherNames: [String: String] = {
        let flags: [String] = ["title", "author", "artist", "tag", "url", "lyrics", "file", "cover"]
        let remedies: [String: String] = [
            "authors": "Use --author.", "tags": "Use --tag.", "path": "Use --file.",
            "favourite": "Use `fav` or `unfav`.", "favorite": "Use `fav` or `unfav`.",
            "format": "Use --main to choose among a book's files, or another name, such as binding.",
        ]
        let own: [String] = ["id", "kind", "added", "is", "has", "list"]
        var names: [String: String] = remedies
        for flag in flags { names[flag] = "Use --" + flag + "." }
        for name in own { names[name] = "Choose another name, such as my_\(name)." }
        return names
    }()

    private static let longestName: Int = 100

    package let name: String
    /// Nil clears the detail.
    package let value: String?

    /// - Parameter name: As it is stored. `name(_:among:)` gives that for what was typed.
    package init(_ name: String, _ typed: String) throws(Failure) {
        self.name = name
        guard let text = typed.tidyLines.trimmed.nonEmpty else {
            value = nil
            return
        }
        guard let rule = DetailRule(ofDetail: name) else {
            value = text
            return
        }
        guard let tidied = rule.tidied(text) else {
            throw Failure(
                .invalid, "set \(name) to \(text.quoted)", because: rule.fault(in: text) ?? "it cannot have that value",
                remedy: "Give \(rule.allowed). An empty value clears it.")
        }
        value = tidied
    }

    /// Whether a new detail of that name would be taken for something else.
    package static func isReserved(_ name: String) -> Bool { otherNames[name] != nil }

    /// The detail that was meant, so that `Date read` is `date_read`. A new one is in lower case, and one word.
    /// - Parameter present: The names that are in use.
    package static func name(_ typed: String, among present: [String]) throws(Failure) -> String {
        let text: String = typed.singleLine
        if let known = FieldNames.name(text, among: usualNames + present) { return known }
        let name: String = String(text.lowercased().map { $0 == " " || $0 == "-" ? "_" : $0 })
        let action: String = "set \(text.quoted)"
        if let remedy = otherNames[name] {
            throw Failure(.invalid, action, because: "Shelf keeps that apart from an item's details", remedy: remedy)
        }
        guard name.first?.isLetter == true, name.count <= longestName,
            name.allSatisfy({ $0.isLetter || $0.isNumber || $0 == "_" })
        else {
            throw Failure(
                .invalid, action, because: "a detail cannot have that name",
                remedy: "Begin with a letter, and use up to \(longestName) letters, digits and underscores.")
        }
        return name
    }

    /// The kinds of item that can have it.
    package var kinds: [Kind] { name == "status" && value != nil ? [.book] : Kind.allCases }

    package func apply(to item: inout Item) throws(Failure) {
        guard kinds.contains(item.kind) else {
            throw Failure(
                .invalid, "set the \(name) of \(item.title.quoted)", because: "it is a \(item.kind)",
                remedy: "Only a book has one. Choose another name for a detail of your own.")
        }
        item.details[name] = value
    }

    /// The details of one edit. A day of finishing finishes a book, unless a status comes with it.
    package static func apply(_ edits: [DetailEdit], to item: inout Item) throws(Failure) {
        for edit in edits { try edit.apply(to: &item) }
        guard edits.contains(where: { $0.name == "finished" && $0.value != nil }),
            !edits.contains(where: { $0.name == "status" }), let status = item.status, status != .finished
        else { return }
        item.details["status"] = ReadingStatus.finished.rawValue
    }
}

extension Item {
    /// The details that one has and the other lacks, or has otherwise.
    package func details(differingFrom other: Item) -> [String] {
        guard details != other.details else { return [] }
        return details.filter { other.details[$0.key] != $0.value }.map(\.key)
            + other.details.keys.filter { details[$0] == nil }
    }

    /// With only the details that its sources gave, to be compared with what they say now.
    package var withoutEditedDetails: Item {
        var item: Item = self
        for name in editedDetails { item.details[name] = nil }
        return item
    }

    /// Takes over what the user set or cleared in `other`, except where they have edited this one.
    package mutating func takeEditedDetails(of other: Item) {
        for name in other.editedDetails where editedDetails.insert(name).inserted {
            details[name] = other.details[name]
        }
    }
}
