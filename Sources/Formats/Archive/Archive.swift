import Model
import Support
import TextTools

/// Shelf's own export: every item with its history, heard songs and lists. It holds no date and nothing about the
/// library that it came from, so the same content gives the same file.
package enum Archive {
    static let version: Int = 1
    package static let opening: String = #"{"format":"shelf","version":\#(version),"items":["#

    package static func entry(for item: Item, history: ItemHistory, citationKeys: [String] = []) -> JSON {
        let origins: [JSON] = history.origins.map {
            [
                "source": JSON($0.origin.source), "key": JSON($0.origin.key), "digest": JSON($0.digest),
                "tags": JSON($0.tags),
            ]
        }
        var reading: JSON = [
            "position": history.position.map { ["page": JSON($0.page), "turn": JSON($0.turn)] } ?? .null,
            "places": .array(
                history.places.map { place in
                    place.locator.archived.adding(["turn": JSON(place.turn)])
                        .adding(place.time.map { ["time": JSON($0.iso8601)] } ?? [:])
                }),
            "bookmarks": .array(history.annotations.filter(isPlainBookmark).map(\.archived)),
            "notes": .array(history.annotations.filter { !isPlainBookmark($0) }.map(\.archived)),
        ]
        if let records = history.noteRecords.nonEmpty {
            reading = reading.adding(["imported_notes": .array(records.map(\.archived))])
        }
        return item.archived().adding(item.kind == .book ? reading : [:]).adding(["origins": .array(origins)])
            .adding(citationKeys.isEmpty ? [:] : ["citation_keys": JSON(citationKeys)])
    }

    package static func closing(heard: [HeardSong], arrangement: Arrangement = Arrangement()) -> String {
        "\n],\"heard\":[" + heard.map { "\n" + $0.json.text }.joined(separator: ",") + "\n]\(arrangement.archived)}\n"
    }

    /// The first release would take anything else for a bookmark on a page.
    private static func isPlainBookmark(_ annotation: Annotation) -> Bool {
        annotation.kind == .bookmark && annotation.place.page > 0
    }
}
