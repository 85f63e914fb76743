import LibraryStore
import Model
import Support
import TextTools

/// What an edit is aimed at.
package enum EditTarget {
    case one(Item)
    /// Named by their ids or rows, or with `--all`, even if that turns out to be one.
    case several([Int], kinds: [Kind])
}

/// The result of editing several items.
package struct BulkEdit {
    package let items: [Item]
    /// The ids of those that were not as asked already.
    package let changed: Set<Int>
}

/// Editing details, and editing many items at once.
extension EditingUseCases {
    package func target(of selection: Selection, among kinds: [Kind]) throws -> EditTarget {
        let picker: ItemPicker = try ItemPicker(selection, among: kinds, in: session)
        let isList: Bool = selection.operands.count > 1 && selection.isNumbers
        guard isList || selection.takesAll else { return .one(try one(from: picker)) }
        if isList, let titled = try titles(spelledIn: picker).nonEmpty {
            return selection.takesAll ? try several(titled) : .one(try picker.only(of: titled))
        }
        return try several(picker.ids())
    }

    /// Checks the values, and spells each name as the library does.
    /// - Parameter item: Its own spellings come first, if the edit is of one item.
    package func setDetails(_ typed: [(name: String, value: String)], in fields: inout ItemFields, of item: Item? = nil)
        throws
    {
        guard !typed.isEmpty else { return }
        let present: [String] = try (item?.details.keys.sorted() ?? []) + session.library.detailNames()
        for (key, value) in typed {
            let edit: DetailEdit = try DetailEdit(DetailEdit.name(key, among: present), value)
            guard !fields.details.contains(where: { $0.name == edit.name }) else {
                throw Failure(.usage, "set \(edit.name.quoted)", because: "it is given twice", remedy: "Give it once.")
            }
            fields.details.append(edit)
            let names: [String] = DetailEdit.usualNames + present
            if !names.contains(edit.name), let near = Spelling.nearest(to: edit.name, among: names) {
                fields.notices.append("No item had the detail \(edit.name.quoted). Did you mean \(near)?")
            }
        }
    }

    /// Changes them all or none, and indexes the pages of any that has a new file.
    package func edit(all ids: [Int], _ fields: ItemFields) throws -> BulkEdit {
        let library: Library = try session.library
        var refiled: Set<Int> = []
        let result = try keepingCover(of: fields) { fields in
            try library.edit(all: ids) { item in
                let file: ItemFile? = item.mainFile
                try fields.apply(to: &item)
                if item.mainFile != file { refiled.insert(item.id) }
            }
        }
        for item in result.items where refiled.contains(item.id) { session.indexing.indexPages(of: item) }
        return BulkEdit(items: result.items, changed: result.changed)
    }

    private func one(from picker: ItemPicker) throws -> Item {
        do { return try picker.item(toChange: true) } catch Question.whichItem(let found) {
            let advice: String = "Give their ids or more words, or add --all to change them all:"
            throw Question.whichItem(
                Ambiguity(selection: found.selection, ids: found.ids, listed: found.listed, advice: advice))
        }
    }

    private func several(_ ids: [Int]) throws -> EditTarget { .several(ids, kinds: try session.library.kinds(of: ids)) }

    /// The items that numbers mean as words: those with just that title, or any match if they cannot be ids.
    private func titles(spelledIn picker: ItemPicker) throws -> [Int] {
        let selection: Selection = picker.selection
        let (matches, titled): ([Int], [Item]) = try picker.numbersAsWords()
        guard !matches.isEmpty else { return [] }
        let areIDs: Bool = try picker.library.existingIDs(selection.words, of: Kind.allCases) != nil
        guard let first = titled.first else {
            return !areIDs && !selection.takesAll && matches.count == 1 ? matches : []
        }
        if areIDs {
            let term: String = "id:" + selection.words.joined(separator: ",")
            session.operation.report(
                .notice("The numbers were taken as the title \(first.title.quoted). For the ids, write \(term) --all."))
        }
        return titled.map(\.id)
    }
}
