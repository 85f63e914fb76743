import Formats
import LibraryStore
import Model
import Support

// The files of this folder hold the public JSON, but for the replies that `RemoteBook` puts together.
// A released key keeps its name, type and meaning.

extension ListedItems {
    /// Written a part at a time, since a listing can be larger than is good to hold.
    package func writeJSON(to write: ([UInt8]) throws -> Void) throws {
        var bytes = Array(#"{"sections":["#.utf8)
        func separate() throws {
            guard bytes.last != UInt8(ascii: "[") else { return }
            if bytes.count >= 1 << 20 {
                try write(bytes)
                bytes.removeAll(keepingCapacity: true)
            }
            bytes.append(UInt8(ascii: ","))
        }
        var endOfSection: String = ""
        try library.snapshot {
            try library.forEachEntry(of: listing, loading: .whole) { section in
                bytes += endOfSection.utf8
                endOfSection = "]}"
                try separate()
                bytes += #"{"title":\#(JSON(section.title).text),"type":"\#(section.style.rawValue)","items":["#.utf8
            } item: { item in
                try separate()
                item.json(withLyrics: false).write(to: &bytes)
            }
        }
        hasWrittenItems = !endOfSection.isEmpty
        try write(bytes + (endOfSection + "]}").utf8)
    }
}

extension ItemDetails {
    package func json(inLists names: [String]) -> JSON { json.adding(["lists": JSON(names)]) }

    package var json: JSON {
        item.json().adding(
            item.kind == .book
                ? [
                    "position": JSON(savedPage), "bookmarks": .array(bookmarks.map(\.json)),
                    "highlights": JSON(highlightCount), "notes": JSON(noteCount), "key": JSON(citationKeys.first),
                ] : item.kind == .song ? ["instrumental": JSON(lyricsAnswer?.kind == .instrumental)] : [:])
    }
}

extension [LabelCount] {
    package func json(called name: String) -> JSON {
        [name: .array(map { ["name": JSON($0.name), "count": JSON($0.count)] })]
    }
}

extension OpenTarget {
    package var json: JSON { ["item": item.json(), "opened": JSON(target)] }
}

extension [SavedItem] {
    package var json: JSON { ["items": .array(map { $0.item.json() })] }
}

extension StationRefresh {
    package var json: JSON { (["checked": JSON(checkedCount)] as JSON).adding(moved.json) }
}

extension UndoStep {
    package var undoneJSON: JSON { ["undone": JSON(description)] }
    package var redoneJSON: JSON { ["redone": JSON(description)] }
}

extension [UndoStep] {
    package var json: JSON {
        let steps: [JSON] = map {
            ["description": JSON($0.description), "time": JSON($0.time.iso8601), "undone": JSON($0.isUndone)]
        }
        return ["steps": .array(steps)]
    }
}

extension Failure {
    package var publicJSON: JSON { ["error": JSON(description)] }
}

extension CatalogueUseCases {
    /// How many items the library has of each kind.
    package func holdingsJSON() throws -> JSON {
        .object(try holdings().map { JSON.Member($0.kind.plural, JSON($0.count)) })
    }
}
