import Support
import TextTools

/// A name that the user has given up for another.
package struct Renaming: Equatable, Sendable {
    package enum Subject: String, CaseIterable, Sendable {
        case tag, author, artist, series, album, list

        /// Nil for what is no label.
        package var role: LabelRole? { LabelRole(rawValue: rawValue) }

        /// Equal for the spellings of one name.
        package func key(of name: String) -> String { role?.key(of: name) ?? name.folded }

        /// Why the text cannot be such a name, or nil if it can.
        package func fault(inName name: String) -> String? {
            if name.isEmpty || name.unicodeScalars.count > Item.nameLimit {
                return "a name must have from 1 to \(Item.nameLimit.grouped) characters"
            }
            return self == .tag && name.utf8.contains(UInt8(ascii: ",")) ? "a tag cannot hold a comma" : nil
        }
    }

    package let subject: Subject
    package let old: String
    package let new: String

    package init(_ subject: Subject, from old: String, to new: String) {
        self.subject = subject
        self.old = old
        self.new = new
    }
}

/// Puts the user's names in the place of those that they gave up.
package struct Renamings: Sendable {
    private var names: [Renaming.Subject: [String: String]] = [:]

    package init(_ renamings: [Renaming]) {
        for one in renamings { names[one.subject, default: [:]][one.subject.key(of: one.old)] = one.new }
    }

    /// Nil unless that name was given up.
    package func successor(of name: String, as subject: Renaming.Subject) -> String? {
        names[subject]?[subject.key(of: name)]
    }

    package func name(_ name: String, as subject: Renaming.Subject) -> String {
        successor(of: name, as: subject) ?? name
    }

    package func applied(to item: Item) -> Item {
        guard !names.isEmpty else { return item }
        var item: Item = item
        item.tags = each(item.tags, as: .tag)
        if item.kind == .book { item.creators = each(item.creators, as: .author) }
        if item.kind == .song { item.creators = each(item.creators, as: .artist) }
        for (detail, subject) in Self.details {
            if let value = item.details[detail] { item.details[detail] = name(value, as: subject) }
        }
        if let others = item.details["other_series"] { item.details["other_series"] = applied(toOtherSeries: others) }
        return item
    }

    package func applied(toOtherSeries text: String) -> String {
        let entries: [OtherSeries] = OtherSeries.entries(in: text)
        guard entries.contains(where: { successor(of: $0.name, as: .series) != nil }) else { return text }
        return entries.map { name($0.name, as: .series) + $0.number }.uniqued().joined(separator: "; ")
    }

    /// Changes the terms that give an old name in full.
    package func applied(to query: SavedQuery) -> SavedQuery {
        query.replacingValues { field, value in
            guard let subject = Renaming.Subject(rawValue: field) else { return nil }
            guard subject == .tag else { return successor(of: value, as: subject) }
            let tags: [String] = Item.split(tags: value)
            return each(tags, as: .tag) == tags ? nil : each(tags, as: .tag).joined(separator: ",")
        }
    }

    /// The details whose whole value is a name.
    package static let details: [(name: String, subject: Renaming.Subject)] = [
        ("series", .series), ("album", .album), ("album_artist", .artist),
    ]

    private func each(_ list: [String], as subject: Renaming.Subject) -> [String] {
        names[subject] == nil ? list : list.map { name($0, as: subject) }.uniqued(by: subject.key)
    }
}
