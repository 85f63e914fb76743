import CGD
import Support

/// Makes a picture small. It runs only in the worker.
enum Thumbnail {
    private static let quality: Int32 = 82
    private static let shortestSide: Int = 8
    /// libgd holds any picture but a JPEG twice while it decodes it, at up to 4 bytes a pixel.
    private static let mostMegapixelsUnlessJPEG: Int = 64

    /// Whether it has only a few pixels, as the picture that some books have in place of a cover.
    static func isSpeck(_ picture: [UInt8]) -> Bool { PictureFile.longerSide(of: picture) ?? .max < shortestSide }

    /// On white, at most `width` pixels wide and twice as high. A smaller picture keeps its size.
    static func jpeg(of file: Path, width: Int) throws(Failure) -> [UInt8] {
        let damaged: Failure = Failure(
            .damaged, "show the picture \(file)", because: "it is not a whole JPEG, PNG, GIF or WebP file",
            remedy: "Use another.")
        var bytes: [UInt8] = try file.read(limit: .picture)
        let header: PictureFile = try PictureFile(checking: bytes, name: file.description)
        if header.fileExtension != "jpg" {
            _ = try PictureFile(checking: bytes, name: file.description, megapixels: Self.mostMegapixelsUnlessJPEG)
        }
        let gd: LazyLibrary<GDFunctions> = try LazyLibrary(
            GDFunctions(), named: "libgd", package: "libgd3", toRead: file, load: shelf_load_gd)
        let writing: LazyLibrary<GDWriting> = try LazyLibrary(
            GDWriting(), named: "libgd", package: "libgd3", toRead: file, load: shelf_load_gd_writing)
        guard let image = gd.decode(&bytes, as: header) else { throw damaged }
        defer { gd.gdImageDestroy(image) }
        if isSpeck(bytes) {
            throw Failure(.invalid, "show the picture \(file)", because: "it is a mere speck", remedy: "Use another.")
        }
        guard gd.gdImagePaletteToTrueColor(image) != 0 else { throw damaged }
        shelf_gd_whiten(image)
        let (across, down): (Double, Double) = (Double(image.pointee.sx), Double(image.pointee.sy))
        let scale: Double = min(1, Double(width) / across, 2 * Double(width) / down)
        func side(_ length: Double) -> UInt32 { UInt32(max(1, (length * scale).rounded())) }
        _ = gd.gdImageSetInterpolationMethod(image, GD_TRIANGLE)
        guard let scaled = gd.gdImageScale(image, side(across), side(down)) else { throw damaged }
        defer { gd.gdImageDestroy(scaled) }
        var count: Int32 = 0
        guard let jpeg = writing.gdImageJpegPtr(scaled, &count, quality) else { throw damaged }
        defer { writing.gdFree(jpeg) }
        return Array(UnsafeRawBufferPointer(start: jpeg, count: Int(count)))
    }
}

extension LazyLibrary<GDFunctions> {
    /// Nil if it is damaged, or of another type than JPEG, PNG, GIF and WebP. The caller destroys it.
    func decode(_ bytes: inout [UInt8], as header: PictureFile) -> gdImagePtr? {
        let decoders = [
            "jpg": self.gdImageCreateFromJpegPtr, "png": self.gdImageCreateFromPngPtr,
            "gif": self.gdImageCreateFromGifPtr, "webp": self.gdImageCreateFromWebpPtr,
        ]
        guard let decode = decoders[header.fileExtension] else { return nil }
        return bytes.withUnsafeMutableBytes { decode(Int32(clamping: $0.count), $0.baseAddress) }
    }
}
