import CGD
import Support

extension Bitmap {
    /// Of a picture, and of what is drawn of it. Scaling holds three pictures of 4 bytes a pixel.
    private static let mostMegapixels: Int = 64

    /// A comic's pictures have no size on paper. They are taken to fit the usual resolution of `render`, or of
    /// recognition, so that either gets them pixel for pixel.
    private static func pointsPerPixel(at scale: PictureScale) -> Double {
        if case .forRecognition = scale { 72 / Double(PictureScale.recognitionDPI) } else { 72.0 / 150 }
    }

    /// A JPEG, PNG, GIF or WebP file, decoded by libgd once its header has shown a bearable size.
    init(decoding bytes: [UInt8], page: Int, of source: DocumentSource, scale: PictureScale) throws(Failure) {
        let action = "draw page \(page) of \(source.path)"
        let remedy = "Open the comic in another program."
        let unknown = Failure(.damaged, action, because: "it is not a JPEG, PNG, GIF or WebP picture", remedy: remedy)
        let header: PictureFile
        do { header = try PictureFile(checking: bytes, name: "", megapixels: Self.mostMegapixels) } catch {
            throw error.kind == .limit ? Failure(.limit, action, because: error.reason, remedy: remedy) : unknown
        }
        let gd = try LazyLibrary(
            GDFunctions(), named: "libgd", package: "libgd3", toRead: source.path, load: shelf_load_gd)
        guard header.fileExtension != "ico" else { throw unknown }
        var bytes = bytes
        guard let image = gd.decode(&bytes, as: header) else {
            throw Failure(.damaged, action, because: "its picture is damaged", remedy: "Get another copy of the comic.")
        }
        defer { gd.gdImageDestroy(image) }
        let unit = Self.pointsPerPixel(at: scale)
        let size = try scale.size(
            ofPage: (Double(image.pointee.sx) * unit, Double(image.pointee.sy) * unit), action: action,
            megapixels: Self.mostMegapixels)
        _ = gd.gdImageSetInterpolationMethod(image, GD_TRIANGLE)
        let keepsSize: Bool = size == PictureSize(width: Int(image.pointee.sx), height: Int(image.pointee.sy))
        guard gd.gdImagePaletteToTrueColor(image) != 0,
            let scaled = keepsSize ? image : gd.gdImageScale(image, UInt32(size.width), UInt32(size.height))
        else { throw Failure(.limit, action, because: "there is not enough memory", remedy: "Give a lower --dpi.") }
        defer { if !keepsSize { gd.gdImageDestroy(scaled) } }
        self.init(size: size) { shelf_gd_flatten(scaled, $0.assumingMemoryBound(to: UInt8.self)) }
    }
}
