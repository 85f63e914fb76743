import Support

/// One of a book's files. It is still that file when its content has been replaced.
package struct BookFormat: Hashable, Sendable {
    package let book: Int
    package let format: FileFormat

    package init(book: Int, format: FileFormat) {
        self.book = book
        self.format = format
    }
}

/// A place in one document, as KOReader's progress sync passes it on.
package struct SyncRecord: Equatable, Sendable {
    /// KOReader's id of the file, or the MD5 of its name.
    package var document: String
    /// A page, or an XPointer.
    package var progress: String
    /// From 0 to 1, in the device's own layout.
    package var percentage: Double
    package var device: String
    package var deviceID: String
    /// Nil for a place that an older Shelf saved.
    package var time: Timestamp?

    package init(
        document: String, progress: String, percentage: Double, device: String, deviceID: String, time: Timestamp?
    ) {
        self.document = document
        self.progress = progress
        self.percentage = percentage
        self.device = device
        self.deviceID = deviceID
        self.time = time
    }

    package init?(json: JSON) {
        guard let document = json["document"].string, let device = json["device"].string,
            let progress = json["progress"].string ?? json["progress"].int.map(String.init),
            let percentage = json["percentage"].double, percentage.isFinite
        else { return nil }
        self.init(
            document: document, progress: progress, percentage: percentage, device: device,
            deviceID: json["device_id"].string ?? "", time: json["timestamp"].int.map(Timestamp.init(seconds:)))
    }

    package var json: JSON {
        let fields: JSON = [
            "document": JSON(document), "progress": JSON(progress), "percentage": JSON(percentage),
            "device": JSON(device), "device_id": JSON(deviceID),
        ]
        return time.map { fields.adding(["timestamp": JSON($0.seconds)]) } ?? fields
    }
}

/// The last record of a document, and what Shelf has made of it.
package struct KeptRecord: Equatable, Sendable {
    package var record: SyncRecord
    /// Nil while the document is unknown.
    package var file: BookFormat?
    /// Where the record lies in that file. Nil until that has been worked out.
    package var point: TextPoint?
    /// Whether the device passes over the items of the spine that are not XHTML.
    package var countsOnlyXHTML: Bool

    package init(_ record: SyncRecord, file: BookFormat?, point: TextPoint? = nil, countsOnlyXHTML: Bool = false) {
        self.record = record
        self.file = file
        self.point = point
        self.countsOnlyXHTML = countsOnlyXHTML
    }
}
