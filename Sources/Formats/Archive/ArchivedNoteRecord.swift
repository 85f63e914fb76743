import Model
import Support

/// What a source last said of a note, as JSON and back.
extension NoteRecord {
    var archived: JSON {
        [
            "key": JSON(key), "digest": JSON(digest), "note": JSON(note), "colour": JSON(colour?.rawValue),
            "start": JSON(extent?.start), "end": JSON(extent?.end), "time": JSON(time?.iso8601),
        ]
    }

    init?(archived json: JSON) {
        guard let key = json["key"].string?.nonEmpty else { return nil }
        self.init(
            key: key, digest: json["digest"].string ?? "", note: json["note"].string ?? "",
            colour: json["colour"].string.flatMap(Annotation.Colour.init(rawValue:)),
            extent: json["start"].string.map { ImportedNotes.Extent(start: $0, end: json["end"].string ?? $0) },
            time: json["time"].string.flatMap(Timestamp.init(parsing:)))
    }
}
