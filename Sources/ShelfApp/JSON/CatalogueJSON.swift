import Formats
import LibraryStore
import Model
import Support

// The files of this folder hold all the public JSON. A released key keeps its name, type and meaning.

extension ListedItems {
    /// Written an item at a time, since a listing can be too large to build as one value.
    package func writeJSON(to bytes: inout [UInt8]) throws {
        func separate() { if bytes.last != UInt8(ascii: "[") { bytes.append(UInt8(ascii: ",")) } }
        bytes += #"{"sections":["#.utf8
        try library.snapshot {
            try forEachSection { section in
                separate()
                bytes += #"{"title":\#(JSON(section.title).text),"type":"\#(section.style.rawValue)","items":["#.utf8
                try forEachItem(in: section, withDetails: true) { item in
                    separate()
                    item.json(withLyrics: false).write(to: &bytes)
                }
                bytes += "]}".utf8
            }
        }
        bytes += "]}".utf8
    }
}

extension ItemDetails {
    package var json: JSON {
        item.json().adding(
            item.kind == .book ? ["position": JSON(savedPage), "bookmarks": .array(bookmarks.map(\.json))] : [:])
    }
}

extension [LabelCount] {
    package func json(of role: LabelRole) -> JSON {
        [role.rawValue + "s": .array(map { ["name": JSON($0.name), "count": JSON($0.count)] })]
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
