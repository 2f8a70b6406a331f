/* Creates one Vulkan pipeline, so that the driver compiles its shaders:
 *
 *   pipeline COMPUTE.spv
 *   pipeline VERTEX.spv FRAGMENT.spv
 *
 * Set 0 has mutable descriptors, so that one layout suits any shader. Nothing is ever executed. */

#include <vulkan/vulkan.h>

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))
#define CHECK(call) REQUIRE((call) == VK_SUCCESS)

enum { BINDINGS = 64, ARRAY_LENGTH = 16, ATTRIBUTES = 4, MAX_WORDS = 1 << 20 };

static _Noreturn void fail(const char *what) {
  fprintf(stderr, "pipeline: not true: %s\n", what);
  exit(EXIT_FAILURE);
}

/* The first device, with all its core features. */
static VkDevice create_device(void) {
  const VkApplicationInfo application = {TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo instance_info = {TYPE(INSTANCE_CREATE_INFO),
                                              .pApplicationInfo = &application};
  VkInstance instance;
  CHECK(vkCreateInstance(&instance_info, NULL, &instance));
  uint32_t count = 1;
  VkPhysicalDevice gpu;
  REQUIRE(vkEnumeratePhysicalDevices(instance, &count, &gpu) >= 0 && count == 1);

  VkPhysicalDeviceMutableDescriptorTypeFeaturesEXT mutable = {
      TYPE(PHYSICAL_DEVICE_MUTABLE_DESCRIPTOR_TYPE_FEATURES_EXT)};
  VkPhysicalDeviceVulkan13Features core13 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES), &mutable};
  VkPhysicalDeviceVulkan12Features core12 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), &core13};
  VkPhysicalDeviceFeatures2 features = {TYPE(PHYSICAL_DEVICE_FEATURES_2), &core12};
  vkGetPhysicalDeviceFeatures2(gpu, &features);

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const char *extension = VK_EXT_MUTABLE_DESCRIPTOR_TYPE_EXTENSION_NAME;
  const VkDeviceCreateInfo info = {
      TYPE(DEVICE_CREATE_INFO),   &features,
      .queueCreateInfoCount = 1,  .pQueueCreateInfos = &queue,
      .enabledExtensionCount = 1, .ppEnabledExtensionNames = &extension};
  VkDevice device;
  CHECK(vkCreateDevice(gpu, &info, NULL, &device));
  return device;
}

static VkPipelineLayout create_layout(VkDevice device) {
  static const VkDescriptorType types[] = {
      VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
      VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER};
  VkDescriptorSetLayoutBinding bindings[BINDINGS];
  VkMutableDescriptorTypeListEXT choices[BINDINGS];
  for (uint32_t i = 0; i < BINDINGS; i++) {
    bindings[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_MUTABLE_EXT, ARRAY_LENGTH,
                                                 VK_SHADER_STAGE_ALL, NULL};
    choices[i] = (VkMutableDescriptorTypeListEXT){COUNT(types), types};
  }
  const VkMutableDescriptorTypeCreateInfoEXT mutable = {
      TYPE(MUTABLE_DESCRIPTOR_TYPE_CREATE_INFO_EXT), NULL, BINDINGS, choices};
  const VkDescriptorSetLayoutCreateInfo set_info = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                                    &mutable, 0, BINDINGS, bindings};
  VkDescriptorSetLayout set;
  CHECK(vkCreateDescriptorSetLayout(device, &set_info, NULL, &set));
  const VkPipelineLayoutCreateInfo info = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1,
                                           .pSetLayouts = &set};
  VkPipelineLayout layout;
  CHECK(vkCreatePipelineLayout(device, &info, NULL, &layout));
  return layout;
}

static VkPipelineShaderStageCreateInfo load_stage(VkDevice device, VkShaderStageFlagBits stage,
                                                  const char *path) {
  static uint32_t words[MAX_WORDS];
  FILE *file = fopen(path, "rb");
  REQUIRE(file);
  const VkShaderModuleCreateInfo info = {TYPE(SHADER_MODULE_CREATE_INFO), .pCode = words,
                                         .codeSize = fread(words, 1, sizeof words, file)};
  REQUIRE(feof(file));
  fclose(file);
  VkShaderModule module;
  CHECK(vkCreateShaderModule(device, &info, NULL, &module));
  return (VkPipelineShaderStageCreateInfo){TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = stage,
                                           .module = module, .pName = "main"};
}

static void create_compute(VkDevice device, const char *shader) {
  const VkComputePipelineCreateInfo info = {
      TYPE(COMPUTE_PIPELINE_CREATE_INFO), .layout = create_layout(device),
      .stage = load_stage(device, VK_SHADER_STAGE_COMPUTE_BIT, shader)};
  VkPipeline pipeline;
  CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
}

/* Triangles with a few vec4 attributes, drawn into one RGBA8 target. */
static void create_graphics(VkDevice device, const char *vertex, const char *fragment) {
  const VkPipelineShaderStageCreateInfo stages[] = {
      load_stage(device, VK_SHADER_STAGE_VERTEX_BIT, vertex),
      load_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
  VkVertexInputAttributeDescription attributes[ATTRIBUTES];
  for (uint32_t i = 0; i < ATTRIBUTES; i++)
    attributes[i] =
        (VkVertexInputAttributeDescription){i, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 16 * i};
  const VkVertexInputBindingDescription buffer = {.stride = 16 * ATTRIBUTES};
  const VkFormat color = VK_FORMAT_R8G8B8A8_UNORM;
  const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};

  const VkGraphicsPipelineCreateInfo info = {
      TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
      &(VkPipelineRenderingCreateInfo){TYPE(PIPELINE_RENDERING_CREATE_INFO),
                                       .colorAttachmentCount = 1,
                                       .pColorAttachmentFormats = &color},
      .stageCount = COUNT(stages),
      .pStages = stages,
      .pVertexInputState =
          &(VkPipelineVertexInputStateCreateInfo){TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
                                                  NULL, 0, 1, &buffer, ATTRIBUTES, attributes},
      .pInputAssemblyState = &(
          VkPipelineInputAssemblyStateCreateInfo){TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                  .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
      .pViewportState =
          &(VkPipelineViewportStateCreateInfo){TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                               .viewportCount = 1, .scissorCount = 1},
      .pRasterizationState =
          &(VkPipelineRasterizationStateCreateInfo){TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO),
                                                    .lineWidth = 1},
      .pMultisampleState =
          &(VkPipelineMultisampleStateCreateInfo){TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                  .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
      .pColorBlendState =
          &(VkPipelineColorBlendStateCreateInfo){
              TYPE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO), .attachmentCount = 1,
              .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}},
      .pDynamicState = &(VkPipelineDynamicStateCreateInfo){TYPE(PIPELINE_DYNAMIC_STATE_CREATE_INFO),
                                                           NULL, 0, COUNT(dynamic), dynamic},
      .layout = create_layout(device)};
  VkPipeline pipeline;
  CHECK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
}

int main(int argc, char **argv) {
  REQUIRE(argc == 2 || argc == 3);
  if (argc == 2)
    create_compute(create_device(), argv[1]);
  else
    create_graphics(create_device(), argv[1], argv[2]);
  return EXIT_SUCCESS;
}
