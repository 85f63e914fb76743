import Model
import Support
import TextTools

/// A picture out of a book, which has been checked before anything decodes it.
struct InnerPicture {
    private let bytes: [UInt8]
    private let fileExtension: String

    init(_ bytes: [UInt8], in item: Item) throws(Failure) {
        self.bytes = bytes
        fileExtension = try PictureFile(checking: bytes, name: "in \(item.title.quoted)").fileExtension
    }

    func withFile(_ use: (Path) throws -> Void) throws {
        try withScratchFile("picture." + fileExtension) { file in
            try file.replaceQuickly(with: bytes)
            try use(file)
        }
    }
}
