// build.py writes tags.js, so that a page can ask about a language before it downloads the model.

export const shippedTags: string[];
