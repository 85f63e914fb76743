import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// An item as a small text file for the user's editor: `name: value` lines, then a song's lyrics.
struct EditorForm {
    private static let lyricsMarker: String = "lyrics:"

    let item: Item
    let context: Context

    func edit(saving save: (ItemFields) throws -> Item) throws -> Item {
        try TextEditor.edit(text, named: "edit-\(item.id)", ending: "txt", in: context.session.folder) { edited in
            edited == text || edited.trimmed.isEmpty ? item : try save(fields(in: edited))
        }
    }

    private var entries: [(name: String, values: [String])] {
        var entries: [(name: String, values: [String])] = [("title", [item.title])]
        if item.kind == .book { entries.append(("author", item.creators.nonEmpty ?? [""])) }
        if item.kind == .song { entries.append(("artist", item.creators)) }
        entries.append(("tags", [item.tags.joined(separator: ", ")]))
        if item.kind == .book { entries.append(("file", [item.book?.file?.path.description ?? ""])) }
        return item.kind == .song ? entries : entries + [("url", [item.url ?? ""])]
    }

    private var lyricsText: String? { item.song.map { ItemFields.editableText(of: $0.lyrics) } }

    private var blankDetails: DetailLines {
        DetailLines(of: item, besides: entries.map(\.name) + (item.kind == .song ? ["lyrics"] : []))
    }

    private var text: String {
        let advice =
            "# Change what you like, save, and leave the editor."
            + (item.kind == .book ? " One line for each author." : "")
        let fields: [String] = entries.flatMap { entry in entry.values.map { "\(entry.name): \($0)" } }
        let more: String = "# Add any line of your own, as in lent_to: Mira. Indent a value's further lines."
        let lines: [String] = [advice] + fields + ["", more] + blankDetails.lines
        return lines.joined(separator: "\n") + "\n" + (lyricsText.map { "\(Self.lyricsMarker)\n\($0)" } ?? "")
    }

    /// Only what differs from the form as it was written.
    private func fields(in edited: String) throws -> ItemFields {
        var values: [String: [String]] = [:]
        var lines = edited.lines[...]
        var fields = ItemFields()
        var details: DetailLines = blankDetails
        while let line = lines.popFirst()?.trimmed {
            if line.isEmpty || line.first == "#" { continue }
            if line.lowercased() == Self.lyricsMarker, let lyricsText {
                let lyrics = lines.joined(separator: "\n")
                if lyrics.tidyLines != lyricsText.tidyLines { try fields.setLyrics(lyrics) }
                break
            }
            let name = line.prefix { $0 != ":" }
            guard name.endIndex < line.endIndex || entries.contains(where: { $0.name == name.lowercased() }) else {
                throw Failure(
                    .invalid, "change \(item.title.quoted)", because: "the line \(line.quoted) names no field",
                    remedy: "Begin it with a name and a colon, or indent it to go on with the detail above.")
            }
            let value: String = line[name.endIndex...].dropFirst().trimmed
            if entries.contains(where: { $0.name == name.trimmed.lowercased() }) {
                values[name.trimmed.lowercased(), default: []].append(value)
            } else {
                details.read(name.trimmed, value, rest: &lines)
            }
        }
        try context.session.editing.setDetails(details.changes, in: &fields, of: item)
        for entry in entries {
            let new = values[entry.name] ?? [""]
            guard new != entry.values else { continue }
            switch entry.name {
            case "title": fields.title = new.last
            case "tags": fields.tags = new
            case "url": fields.url = new.last
            case "file": try context.session.editing.setFile(new.last ?? "", in: &fields)
            default: fields.creators = new
            }
        }
        return fields
    }
}
